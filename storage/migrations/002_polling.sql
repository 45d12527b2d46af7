-- Where the reading of each topic stands.
CREATE TABLE bookmarks (
    episode     INTEGER PRIMARY KEY REFERENCES episodes,
    cursor      TEXT NOT NULL, -- JSON
    locked      INTEGER NOT NULL,
    section_url TEXT NOT NULL,
    stamp       TEXT NOT NULL,
    reread      INTEGER NOT NULL
) STRICT;

CREATE TABLE sections (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns,
    url      TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL, -- JSON
    title    TEXT NOT NULL DEFAULT '',
    listed   INTEGER NOT NULL DEFAULT 0,
    checked  INTEGER NOT NULL DEFAULT 0,
    error    TEXT NOT NULL DEFAULT '{}' -- JSON
) STRICT;

CREATE TABLE section_topics (
    section  INTEGER NOT NULL REFERENCES sections ON DELETE CASCADE,
    forum_id TEXT NOT NULL,
    url      TEXT NOT NULL,
    title    TEXT NOT NULL,
    stamp    TEXT NOT NULL,
    locked   INTEGER NOT NULL,
    pinned   INTEGER NOT NULL,
    gone     INTEGER NOT NULL,
    followed INTEGER NOT NULL,
    episode  INTEGER REFERENCES episodes,
    PRIMARY KEY (section, forum_id)
) STRICT;
CREATE INDEX section_topics_by_episode ON section_topics (episode);

-- What the GM set for a board at the desk. Its secrets are in a file of their own.
CREATE TABLE boards (
    url      TEXT PRIMARY KEY,
    settings TEXT NOT NULL -- JSON
) STRICT;
