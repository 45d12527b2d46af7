-- The campaigns whose pages for players are open to whoever has the link.
CREATE TABLE shares (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns,
    secret   TEXT NOT NULL UNIQUE
) STRICT;

-- What the GM's webhook has been told, so that it is told once.
CREATE TABLE webhook (
    subject TEXT PRIMARY KEY,
    told    TEXT NOT NULL -- JSON
) STRICT;
