-- GMs of the web desk.
CREATE TABLE logins (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL,
    folded   TEXT NOT NULL UNIQUE,
    password TEXT NOT NULL, -- a salted hash
    accounts TEXT NOT NULL  -- JSON
) STRICT;

CREATE TABLE sessions (
    token   TEXT PRIMARY KEY, -- a hash, so that a backup signs nobody in
    login   INTEGER NOT NULL REFERENCES logins ON DELETE CASCADE,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
