-- The first format. With the later steps, it gives what a save of each format may hold.

CREATE TABLE game (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    state TEXT NOT NULL,       -- JSON: rules, shoe, places, and any round in progress
    checksum INTEGER NOT NULL  -- CRC-32 of state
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
    admitted INTEGER NOT NULL
);

CREATE TABLE secrets (  -- in the links that open the browser table from another device
    purpose TEXT PRIMARY KEY,
    secret TEXT NOT NULL
);

CREATE TABLE preferences (
    screen TEXT PRIMARY KEY,
    preferences TEXT NOT NULL  -- JSON
);
