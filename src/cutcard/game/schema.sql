-- Money is in cents, times are UTC, and cards are spelled like "AS 10H".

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
    player TEXT NOT NULL REFERENCES players ON UPDATE CASCADE,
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
    moves TEXT NOT NULL,          -- seat:move, in order
    dealer TEXT NOT NULL
);

CREATE TABLE seats (
    round INTEGER NOT NULL REFERENCES rounds,
    seat INTEGER NOT NULL,
    place INTEGER NOT NULL,
    player TEXT NOT NULL REFERENCES players ON UPDATE CASCADE,
    bankroll INTEGER NOT NULL,  -- before the deal
    bet INTEGER NOT NULL,
    insurance INTEGER NOT NULL,
    net INTEGER NOT NULL,
    hands TEXT NOT NULL,        -- JSON: each hand's cards, bet, outcome and net
    PRIMARY KEY (round, seat)
) WITHOUT ROWID;

CREATE TABLE secrets (  -- in the links that open the browser table from another device
    purpose TEXT PRIMARY KEY,
    secret TEXT NOT NULL
);

CREATE TABLE preferences (
    screen TEXT PRIMARY KEY,
    preferences TEXT NOT NULL  -- JSON
);
