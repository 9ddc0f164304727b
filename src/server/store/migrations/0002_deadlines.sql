-- With these, a server needs no game in memory to know what is due.
-- They are times on the servers' own clock, `seen_at - downtime`, which stops during an outage.

-- When the player to move runs out of time.
ALTER TABLE games ADD COLUMN deadline BIGINT;
-- When its last event was stored. `touched_at` has the same moment as a date.
ALTER TABLE games ADD COLUMN idle_since BIGINT NOT NULL DEFAULT 0;

CREATE INDEX deadlines ON games (deadline) WHERE deadline IS NOT NULL;

-- From now on `is_due` is 1 only while a person waits for a bot's move. A server that finds it on
-- another game corrects it, and fills in the deadline.

-- The latest event of all is taken to be when the last server stopped.
UPDATE games
SET idle_since = (SELECT seen_at - downtime FROM uptime)
    - ((SELECT max(touched_at) FROM games) - touched_at)
WHERE phase <> 'over';

-- A game without a clock had dates as its events' times. Its current turn is counted from now.
UPDATE events
SET at = (SELECT seen_at - downtime FROM uptime)
WHERE at > 1000000000000 AND game IN (SELECT id FROM games WHERE phase <> 'over');
