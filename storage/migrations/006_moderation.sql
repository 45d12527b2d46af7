-- All that GMs have decided about conduct. Rows are only added: how things stand is read from them in order.
CREATE TABLE moderation (
    id       INTEGER PRIMARY KEY,
    episode  INTEGER NOT NULL REFERENCES episodes,
    time     INTEGER NOT NULL,
    gm       TEXT NOT NULL,
    measure  TEXT NOT NULL,
    player   TEXT NOT NULL,
    account  TEXT NOT NULL,
    position INTEGER NOT NULL,
    detail   TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX moderation_by_episode ON moderation (episode, measure);
