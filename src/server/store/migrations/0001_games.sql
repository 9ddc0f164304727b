-- This runs on SQLite and on PostgreSQL. Times are in milliseconds.

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    -- How many events it has. Whoever raises this number writes the next ones.
    events BIGINT NOT NULL,
    phase TEXT NOT NULL,
    -- 1 while a bot is to move or a clock runs.
    is_due BIGINT NOT NULL,
    touched_at BIGINT NOT NULL
);

CREATE INDEX open_games ON games (phase) WHERE phase <> 'over';
CREATE INDEX due_games ON games (is_due) WHERE is_due = 1;

CREATE TABLE events (
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seq BIGINT NOT NULL,
    at BIGINT NOT NULL,
    body TEXT NOT NULL,
    token_hash TEXT,
    PRIMARY KEY (game, seq)
);

-- Its one row says when a server last looked at the clocks, and how long none has.
CREATE TABLE uptime (
    seen_at BIGINT NOT NULL,
    downtime BIGINT NOT NULL
);

INSERT INTO uptime VALUES (0, 0);
