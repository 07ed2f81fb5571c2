-- Bankrolls get a checksum.

ALTER TABLE game RENAME TO game_1;

CREATE TABLE game (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    state TEXT NOT NULL,       -- JSON: rules, shoe, places, and any round in progress
    checksum INTEGER NOT NULL, -- CRC-32 of state
    players_checksum INTEGER   -- CRC-32 of the players' rows; with none, the history checks them
);

INSERT INTO game (id, state, checksum) SELECT id, state, checksum FROM game_1;

DROP TABLE game_1;

-- A guest can be kept out.

ALTER TABLE guests RENAME TO guests_1;

CREATE TABLE guests (
    device TEXT PRIMARY KEY,  -- SHA-256 of its token
    player TEXT NOT NULL,
    welcome TEXT NOT NULL CHECK (welcome IN ('always', 'invited', 'removed', 'released', 'barred'))
);

INSERT INTO guests (device, player, welcome)
SELECT device, player, CASE WHEN admitted THEN 'always' ELSE 'invited' END FROM guests_1;

DROP TABLE guests_1;

-- A round has its plan. Those still to be graded on indices were played on the published ones.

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

INSERT INTO plans (id, plan)
SELECT 1, 'indices = "i18+fab4"' FROM seats WHERE is_pending AND standard = 'indices' LIMIT 1;

INSERT INTO planned_rounds (round, player, plan)
SELECT DISTINCT round, player, 1 FROM seats WHERE is_pending AND standard = 'indices';

-- A seat can have side bets.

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
