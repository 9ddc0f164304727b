CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    -- Whoever raises this number writes the next state.
    revision BIGINT NOT NULL,
    state TEXT NOT NULL,
    touched_at BIGINT NOT NULL
);

-- A finished game, as its room has counted it. It outlasts the game.
CREATE TABLE results (
    game TEXT PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    -- Among the room's results, from 1.
    seq BIGINT NOT NULL,
    -- The room's, when it was counted.
    revision BIGINT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (room, seq)
);

-- When each member was last seen, as a date. It changes too often to be a part of the state.
CREATE TABLE sightings (
    room TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    member BIGINT NOT NULL,
    token_hash TEXT NOT NULL,
    seen_at BIGINT NOT NULL,
    PRIMARY KEY (room, member)
);

CREATE INDEX sightings_by_token ON sightings (token_hash);

ALTER TABLE games ADD COLUMN room TEXT REFERENCES rooms (id) ON DELETE CASCADE;

CREATE INDEX games_in_rooms ON games (room, phase) WHERE room IS NOT NULL;
CREATE INDEX finished_games ON games (touched_at) WHERE phase = 'over';
