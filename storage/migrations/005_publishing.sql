-- How far the sending of each approved reply has got.
CREATE TABLE sendings (
    draft   INTEGER PRIMARY KEY REFERENCES drafts,
    sending TEXT NOT NULL -- JSON
) STRICT;

-- What posting to each board has taught.
CREATE TABLE outlets (
    board  TEXT PRIMARY KEY,
    outlet TEXT NOT NULL -- JSON
) STRICT;
