-- Effects go by name, and ids says whose each name was when they were stored.
ALTER TABLE ledger ADD COLUMN ids TEXT NOT NULL DEFAULT '{}';    -- JSON
ALTER TABLE standings ADD COLUMN ids TEXT NOT NULL DEFAULT '{}'; -- JSON

-- What is in the bin has the time of its removal, and its address or folded name
-- behind a space and its id, so that another can take them.
ALTER TABLE campaigns ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE episodes ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sections ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE episodes ADD COLUMN removed_with_campaign INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN removed_sheets TEXT NOT NULL DEFAULT '{}'; -- JSON

-- When the topic was last read with no failure.
ALTER TABLE bookmarks ADD COLUMN fresh INTEGER NOT NULL DEFAULT 0;
UPDATE bookmarks SET fresh = (SELECT checked FROM episodes WHERE id = episode);

-- The version at which each part of an open draft last changed.
ALTER TABLE drafts ADD COLUMN parts TEXT NOT NULL DEFAULT 'null'; -- JSON

-- Words of the GM's that others have replaced.
CREATE TABLE earlier_words (
    id      INTEGER PRIMARY KEY,
    episode INTEGER NOT NULL REFERENCES episodes,
    round   INTEGER NOT NULL,
    field   TEXT NOT NULL,
    text    TEXT NOT NULL,
    time    INTEGER NOT NULL
) STRICT;
CREATE INDEX earlier_words_by_episode ON earlier_words (episode);

-- Counts the changes to each campaign ('c' and its id) and episode ('e'), so that
-- work planned outside the write lock can tell that what it read still stands.
CREATE TABLE revisions (
    subject TEXT PRIMARY KEY,
    count   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE VIEW revise AS SELECT subject FROM revisions;
CREATE TRIGGER revise INSTEAD OF INSERT ON revise BEGIN
    INSERT INTO revisions VALUES (new.subject, 1) ON CONFLICT (subject) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER campaign_changed AFTER UPDATE ON campaigns BEGIN INSERT INTO revise VALUES ('c' || new.id); END;
CREATE TRIGGER episode_changed AFTER UPDATE OF campaign, url, settings, play, closed ON episodes BEGIN
    INSERT INTO revise VALUES ('e' || new.id);
END;
CREATE TRIGGER draft_opened AFTER INSERT ON drafts BEGIN INSERT INTO revise VALUES ('e' || new.episode); END;
CREATE TRIGGER draft_changed AFTER UPDATE ON drafts BEGIN INSERT INTO revise VALUES ('e' || new.episode); END;
CREATE TRIGGER draft_discarded AFTER DELETE ON drafts BEGIN INSERT INTO revise VALUES ('e' || old.episode); END;
CREATE TRIGGER ledger_grew AFTER INSERT ON ledger BEGIN INSERT INTO revise VALUES ('e' || new.episode); END;
CREATE TRIGGER moderated AFTER INSERT ON moderation BEGIN INSERT INTO revise VALUES ('e' || new.episode); END;
CREATE TRIGGER reply_moved AFTER INSERT ON sendings BEGIN
    INSERT INTO revise SELECT 'e' || episode FROM drafts WHERE id = new.draft;
END;

-- Rules that a campaign has played by, each with the time at which others replaced it.
CREATE TABLE earlier_rules (
    id       INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns,
    rules    TEXT NOT NULL, -- JSON
    replaced INTEGER NOT NULL
) STRICT;
CREATE INDEX earlier_rules_by_campaign ON earlier_rules (campaign);
