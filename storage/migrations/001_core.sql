-- Times are Unix seconds, 0 for none. Columns marked JSON hold the types of the Go package.

CREATE TABLE campaigns (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL,
    folded   TEXT NOT NULL UNIQUE, -- SQLite cannot fold Cyrillic case
    rules    TEXT NOT NULL,        -- JSON
    settings TEXT NOT NULL,        -- JSON
    sheets   TEXT NOT NULL,        -- JSON
    created  INTEGER NOT NULL
) STRICT;

CREATE TABLE episodes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign   INTEGER NOT NULL REFERENCES campaigns,
    url        TEXT NOT NULL UNIQUE,
    created    INTEGER NOT NULL,
    settings   TEXT NOT NULL,               -- JSON
    seed       BLOB NOT NULL,
    play       TEXT NOT NULL,               -- JSON
    closed     INTEGER NOT NULL DEFAULT 0,
    title      TEXT NOT NULL DEFAULT '',
    board      TEXT NOT NULL DEFAULT '',
    engine     TEXT NOT NULL DEFAULT '',
    read_whole INTEGER NOT NULL DEFAULT 0,
    checked    INTEGER NOT NULL DEFAULT 0,
    error      TEXT NOT NULL DEFAULT '{}'   -- JSON
) STRICT;

CREATE TABLE posts (
    id           INTEGER PRIMARY KEY,
    episode      INTEGER NOT NULL REFERENCES episodes,
    forum_id     TEXT NOT NULL,
    position     INTEGER NOT NULL,
    author       TEXT NOT NULL,
    author_id    TEXT NOT NULL,
    time         INTEGER NOT NULL,
    edited       INTEGER NOT NULL,
    too_long     INTEGER NOT NULL,
    version      INTEGER NOT NULL,
    hash         TEXT NOT NULL,
    declarations INTEGER NOT NULL,
    page         TEXT NOT NULL,
    deleted      INTEGER NOT NULL DEFAULT 0,
    dirty        INTEGER NOT NULL DEFAULT 1, -- changed since the draft last looked
    UNIQUE (episode, forum_id)
) STRICT;
CREATE INDEX posts_in_order ON posts (episode, position);
CREATE INDEX posts_dirty ON posts (episode, position) WHERE dirty;

CREATE TABLE post_versions (
    post    INTEGER NOT NULL REFERENCES posts,
    version INTEGER NOT NULL,
    seen    INTEGER NOT NULL,
    body    TEXT NOT NULL, -- JSON
    UNIQUE (post, version)
) STRICT;

-- A name belongs to the first forum id seen with it.
CREATE TABLE accounts (
    board     TEXT NOT NULL,
    folded    TEXT NOT NULL,
    name      TEXT NOT NULL,
    author_id TEXT NOT NULL,
    PRIMARY KEY (board, folded)
) STRICT, WITHOUT ROWID;
CREATE INDEX accounts_by_id ON accounts (board, author_id);

CREATE TABLE drafts (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    episode       INTEGER NOT NULL REFERENCES episodes,
    status        TEXT NOT NULL CHECK (status IN ('open', 'approved', 'posted', 'rejected')),
    version       INTEGER NOT NULL,
    story_version INTEGER NOT NULL,
    stale         INTEGER NOT NULL,
    mark          TEXT NOT NULL,
    format        INTEGER NOT NULL, -- of work and reply
    work          TEXT NOT NULL,    -- JSON
    story         TEXT NOT NULL,    -- JSON
    reply         TEXT NOT NULL,    -- JSON
    markdown      TEXT NOT NULL,
    bbcode        TEXT NOT NULL,
    opened        INTEGER NOT NULL,
    decided       INTEGER NOT NULL,
    decided_by    TEXT NOT NULL,
    by_hand       INTEGER NOT NULL,
    undone        INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX drafts_one_open ON drafts (episode) WHERE status = 'open';
CREATE INDEX drafts_by_episode ON drafts (episode, status);
CREATE INDEX drafts_by_status ON drafts (status);
CREATE INDEX drafts_by_mark ON drafts (episode, mark);

-- The permanent slots of the tags of each post that a draft has taken in.
CREATE TABLE slots (
    post  INTEGER PRIMARY KEY REFERENCES posts,
    slots TEXT NOT NULL -- JSON
) STRICT;

-- Where each part of a reply stands in the topic.
CREATE TABLE reply_posts (
    draft INTEGER NOT NULL REFERENCES drafts,
    part  INTEGER NOT NULL,
    post  INTEGER NOT NULL REFERENCES posts,
    PRIMARY KEY (draft, part)
) STRICT;
CREATE INDEX reply_posts_by_post ON reply_posts (post);

CREATE TABLE ledger (
    id      INTEGER PRIMARY KEY,
    episode INTEGER NOT NULL REFERENCES episodes,
    draft   INTEGER REFERENCES drafts,
    kind    TEXT NOT NULL,
    effects TEXT NOT NULL, -- JSON
    time    INTEGER NOT NULL,
    gm      TEXT NOT NULL
) STRICT;
CREATE INDEX ledger_by_episode ON ledger (episode);

-- Each ledger folded, so that reading it costs the same however long it is.
CREATE TABLE standings (
    episode INTEGER PRIMARY KEY REFERENCES episodes,
    whole   TEXT NOT NULL, -- JSON
    public  TEXT NOT NULL  -- JSON
) STRICT;
