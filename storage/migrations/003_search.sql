-- The stems of each post's latest version, by the post's id. Go folds and stems
-- them, since SQLite can do neither for Russian; scope holds the filters' tokens.
CREATE VIRTUAL TABLE post_words USING fts5 (stems, scope, tokenize = 'ascii', content = '', contentless_delete = 1);

-- A batch of posts becomes one segment, and segments are merged sixteen at a time.
INSERT INTO post_words (post_words, rank) VALUES ('hashsize', 8388608), ('automerge', 16), ('crisismerge', 48);
