-- Money is in cents, times are UTC, and cards are spelled like "AS 10H".

CREATE TABLE game (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    state TEXT NOT NULL,       -- JSON: rules, shoe, places, and any round in progress
    checksum INTEGER NOT NULL, -- CRC-32 of state
    players_checksum INTEGER   -- CRC-32 of the players' rows; with none, the history checks them
);

CREATE TABLE players (
    name TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    bankroll INTEGER NOT NULL CHECK (bankroll >= 0),
    bought_in INTEGER NOT NULL
);

CREATE TABLE buy_ins (
    player TEXT NOT NULL REFERENCES players,
    cents INTEGER NOT NULL,
    bought_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%S+00:00'))
);

CREATE TABLE rounds (
    number INTEGER PRIMARY KEY,
    played_at TEXT NOT NULL,
    rules TEXT NOT NULL,
    seen TEXT NOT NULL,           -- copies seen of each card before the deal: 52 digits, AS to KC
    cards_left INTEGER NOT NULL,  -- in the shoe before the deal
    cards TEXT NOT NULL,          -- in dealing order
    moves TEXT NOT NULL,          -- seat:move in order, with :away if it was made for them
    dealer TEXT NOT NULL
);

CREATE TABLE seats (
    round INTEGER NOT NULL REFERENCES rounds,
    seat INTEGER NOT NULL,
    place INTEGER NOT NULL,
    player TEXT NOT NULL REFERENCES players,
    bankroll INTEGER NOT NULL,  -- before the deal
    bet INTEGER NOT NULL,
    insurance INTEGER NOT NULL,
    net INTEGER NOT NULL,
    hands TEXT NOT NULL,        -- JSON: each hand's cards, bet, outcome and net
    standard TEXT,              -- what the player was learning; none for a bot
    is_pending INTEGER NOT NULL,
    expected REAL,              -- these two are worked out after the round
    mistakes REAL,
    PRIMARY KEY (round, seat)
) WITHOUT ROWID;

CREATE INDEX pending_seats ON seats (round) WHERE is_pending;

CREATE TABLE side_bets (  -- a seat's net includes theirs
    round INTEGER NOT NULL REFERENCES rounds,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    pays TEXT NOT NULL,  -- like 25/12/6
    bet INTEGER NOT NULL,
    hit TEXT,            -- the line that won
    net INTEGER NOT NULL,
    expected REAL,       -- worked out after the round
    PRIMARY KEY (round, seat, name)
) WITHOUT ROWID;

CREATE TABLE decisions (
    round INTEGER NOT NULL REFERENCES rounds,
    player TEXT NOT NULL,
    number INTEGER NOT NULL,  -- among the round's moves
    row TEXT NOT NULL,        -- of the chart
    upcard TEXT NOT NULL,
    move TEXT NOT NULL,
    advised TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    cost REAL NOT NULL,
    PRIMARY KEY (round, number)
) WITHOUT ROWID;

CREATE TABLE drill_scores (
    player TEXT NOT NULL,
    drill TEXT NOT NULL,
    answers INTEGER NOT NULL,
    right_answers INTEGER NOT NULL,
    seconds REAL NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    PRIMARY KEY (player, drill)
);

CREATE TABLE drill_items (
    player TEXT NOT NULL,
    drill TEXT NOT NULL,
    item TEXT NOT NULL,
    trouble INTEGER NOT NULL,  -- the higher, the sooner it comes back
    PRIMARY KEY (player, drill, item)
);

CREATE TABLE guests (
    device TEXT PRIMARY KEY,  -- SHA-256 of its token
    player TEXT NOT NULL,
    welcome TEXT NOT NULL CHECK (welcome IN ('always', 'invited', 'removed', 'released', 'barred'))
);

CREATE TABLE secrets (  -- in the links that open the browser table from another device
    purpose TEXT PRIMARY KEY,
    secret TEXT NOT NULL
);

CREATE TABLE preferences (
    screen TEXT PRIMARY KEY,
    preferences TEXT NOT NULL  -- JSON
);

CREATE TABLE plans (
    id INTEGER PRIMARY KEY,
    plan TEXT NOT NULL UNIQUE  -- TOML
);

CREATE TABLE planned_rounds (  -- written at the deal, also for a player who sits the round out
    round INTEGER NOT NULL,
    player TEXT NOT NULL,
    plan INTEGER NOT NULL REFERENCES plans,
    is_bet_right INTEGER,  -- none without a ramp
    short_by INTEGER,      -- the plan's whole stake, less the player's
    cost REAL,             -- of a wrong bet, worked out after the round
    PRIMARY KEY (round, player)
) WITHOUT ROWID;

CREATE INDEX pending_bets ON planned_rounds (round) WHERE NOT is_bet_right AND cost IS NULL;

CREATE TABLE index_tables (  -- computed, and kept only to save time
    subject TEXT PRIMARY KEY,
    indices TEXT NOT NULL  -- JSON
);

CREATE TABLE changed_standards (  -- only for a round in which the player changed theirs
    round INTEGER NOT NULL,
    player TEXT NOT NULL,
    first_move INTEGER NOT NULL,  -- that was made under this one, among the round's moves
    standard TEXT NOT NULL,
    plan INTEGER NOT NULL REFERENCES plans,
    PRIMARY KEY (round, player, first_move)
) WITHOUT ROWID;

CREATE TABLE left_shoes (  -- by a player with a ramp
    round INTEGER NOT NULL,  -- the shoe's last
    player TEXT NOT NULL,
    stake INTEGER NOT NULL,  -- that the plan would have bet next; with none, leaving was right
    cost REAL,               -- of leaving wrongly, worked out later
    PRIMARY KEY (round, player)
) WITHOUT ROWID;

CREATE INDEX pending_leavings ON left_shoes (round) WHERE stake AND cost IS NULL;

CREATE TABLE last_answers (  -- so that an answer which is sent again is not counted again
    player TEXT NOT NULL,
    drill TEXT NOT NULL,
    question INTEGER NOT NULL,  -- its seed, or for a count check the table's version
    PRIMARY KEY (player, drill)
);

CREATE TABLE reviews (  -- what has been answered rightly since it was last missed
    player TEXT NOT NULL,
    drill TEXT NOT NULL,
    item TEXT NOT NULL,
    learnt_on REAL NOT NULL,  -- a Julian day
    gap REAL NOT NULL,        -- in days, after which it comes back
    PRIMARY KEY (player, drill, item)
) WITHOUT ROWID;

CREATE TABLE course_steps (
    player TEXT NOT NULL,
    step TEXT NOT NULL,
    terms TEXT NOT NULL,   -- the game, count or bets that it depends on: words, and a checksum
    recent TEXT NOT NULL,  -- a 1 or a 0 for each of the latest tries, the oldest first
    is_passed INTEGER NOT NULL,
    PRIMARY KEY (player, step, terms)
) WITHOUT ROWID;

CREATE TABLE casino_tests (  -- that were finished
    player TEXT NOT NULL,
    terms TEXT NOT NULL,
    log TEXT NOT NULL,        -- JSON
    answers INTEGER NOT NULL  -- that the player had given in all the drills by then
);

CREATE TABLE practice (  -- the host's practice table, and any casino tests that are paused
    player TEXT NOT NULL,
    is_open INTEGER NOT NULL,
    state TEXT NOT NULL  -- JSON
);
