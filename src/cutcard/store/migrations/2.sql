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
