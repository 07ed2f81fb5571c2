-- Each move is graded by the standard that it was made under.
CREATE TABLE changed_standards (  -- only for a round in which the player changed theirs
    round INTEGER NOT NULL,
    player TEXT NOT NULL,
    first_move INTEGER NOT NULL,  -- that was made under this one, among the round's moves
    standard TEXT NOT NULL,
    plan INTEGER NOT NULL REFERENCES plans,
    PRIMARY KEY (round, player, first_move)
) WITHOUT ROWID;

-- Leaving a shoe is graded as a bet is.
CREATE TABLE left_shoes (  -- by a player with a ramp
    round INTEGER NOT NULL,  -- the shoe's last
    player TEXT NOT NULL,
    stake INTEGER NOT NULL,  -- that the plan would have bet next; with none, leaving was right
    cost REAL,               -- of leaving wrongly, worked out later
    PRIMARY KEY (round, player)
) WITHOUT ROWID;

CREATE INDEX pending_leavings ON left_shoes (round) WHERE stake AND cost IS NULL;

-- The table's two buy-ins get a key each. In format 1, a place's only id was its number.
UPDATE game SET (state, checksum) = (
    SELECT filled, crc32(filled) FROM (
        SELECT json_insert(
            json_set(state, '$.places', json((
                SELECT json_group_array(json_insert(value, '$.id', json_extract(value, '$.number')))
                FROM json_each(state, '$.places')
            ))),
            '$.places_given', 7, '$.play.side_bets', json('[]'),
            '$.chosen_buy_in', json_extract(state, '$.buy_ins[0]'),
            '$.usual_buy_in', json_extract(state, '$.buy_ins[1]')
        ) AS filled
    )
) WHERE checksum = crc32(state) AND json_valid(state);

CREATE TABLE last_answers (  -- so that an answer which is sent again is not counted again
    player TEXT NOT NULL,
    drill TEXT NOT NULL,
    question INTEGER NOT NULL,  -- its seed, or for a count check the table's version
    PRIMARY KEY (player, drill)
);

-- The course.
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
