-- The campaigns that a login is limited to, or null for all.
ALTER TABLE logins ADD COLUMN campaigns TEXT NOT NULL DEFAULT 'null'; -- JSON
