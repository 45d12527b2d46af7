-- The campaigns that a login is limited to, or null for all.
ALTER TABLE logins ADD COLUMN campaigns TEXT NOT NULL DEFAULT 'null'; -- JSON

-- An episode's topics after its first, which is the episode's own row.
CREATE TABLE topics (
    id       INTEGER PRIMARY KEY,
    episode  INTEGER NOT NULL REFERENCES episodes,
    key      TEXT NOT NULL,
    url      TEXT NOT NULL,
    role     TEXT NOT NULL,
    added    INTEGER NOT NULL,
    removed  INTEGER NOT NULL,
    start    TEXT NOT NULL,              -- JSON
    learnt   TEXT NOT NULL,              -- JSON
    bookmark TEXT NOT NULL DEFAULT '{}', -- JSON
    UNIQUE (episode, key)
) STRICT;
CREATE INDEX topics_by_url ON topics (url);
CREATE TRIGGER topic_added AFTER INSERT ON topics BEGIN INSERT INTO revise VALUES ('e' || new.episode); END;
CREATE TRIGGER topic_changed AFTER UPDATE OF url, role, removed, start ON topics BEGIN INSERT INTO revise VALUES ('e' || new.episode); END;

-- Every topic of every episode, the first ones too.
CREATE VIEW addresses AS
SELECT id AS episode, '' AS key, iif(removed, substr(url, length(id) + 3), url) AS url, 'story' AS role, 0 AS removed, removed AS binned
FROM episodes
UNION ALL SELECT episode, key, t.url, role, t.removed, e.removed FROM topics t JOIN episodes e ON e.id = t.episode;

-- A post's place orders it in its topic, and its position in its episode. Its role follows from its topic's and from placed.
ALTER TABLE posts ADD COLUMN topic TEXT NOT NULL DEFAULT '';
ALTER TABLE posts ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN role TEXT NOT NULL DEFAULT 'story';
ALTER TABLE posts ADD COLUMN placed INTEGER NOT NULL DEFAULT 0;
UPDATE posts SET place = position;
CREATE INDEX posts_in_topic ON posts (episode, topic, place);
CREATE INDEX posts_to_place ON posts (episode, topic, placed) WHERE topic != '' AND declarations > 0;
-- Who has posted in an episode is asked at every round.
CREATE INDEX posts_by_author ON posts (episode, author_id, position, author) WHERE deleted = 0 AND role = 'story';

-- The zone that the first topic's pages were read in.
ALTER TABLE episodes ADD COLUMN zone TEXT NOT NULL DEFAULT '';

-- What the queue tells of an open draft, kept so that it reads no post.
CREATE TABLE outlines (
    episode INTEGER PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
    basis   TEXT NOT NULL,
    outline TEXT NOT NULL -- JSON
) STRICT;
