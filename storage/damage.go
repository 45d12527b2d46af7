package storage

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"arbiter/internal/msg"
)

// Check reads the whole database at path, which may be in use, and reports any damage or fault. It changes nothing.
// A file of a newer format, or of another program, is left for Open to refuse.
func Check(ctx context.Context, path string) error {
	s, err := storeAt(path)
	if err != nil {
		return err
	}
	// SQLite takes an empty file for a new database, and deletes the log beside it.
	if info, err := os.Stat(path); err == nil && info.Size() == 0 {
		return s.explain(errDamaged)
	}
	return s.explain(reading(ctx, s.path, func(tx *Tx) error {
		if _, err := s.knownVersion(tx); err != nil {
			if IsFault(err) {
				return err
			}
			return nil
		}
		if err := tx.checkPages(s.path); err != nil {
			return err
		}
		garbled, err := tx.garbled()
		if err == nil && len(garbled) > 0 {
			err = fmt.Errorf("%w: %s.%s", errDamaged, garbled[0].table, garbled[0].name)
		}
		return err
	}))
}

// SetAsideIfDamaged renames the database at path, which nobody may have open, to aside if Check finds it damaged.
// What can still be read is first written to salvage. Any other fault is left for Open to report.
func SetAsideIfDamaged(ctx context.Context, path, aside, salvage string) (moved bool, err error) {
	if !isDamage(Check(ctx, path)) {
		return false, nil
	}
	if s, err := openBackup(ctx, path); err == nil {
		_ = s.copyTo(ctx, salvage, s.rebuild, nil) // it fails if a whole table is unreadable
	}
	if _, err := setAside(path, aside); err != nil {
		return false, msg.Err("storage.restore-failed", "path", path, "cause", err)
	}
	return true, nil
}

// checkPages is SQLite's own check, and a look at the file's length, since SQLite reads a missing tail as zeros.
func (tx *Tx) checkPages(path string) error {
	var verdict string
	var pageSize int64
	if err := cmp.Or(tx.row(`PRAGMA integrity_check(1)`).Scan(&verdict), tx.row(`PRAGMA page_size`).Scan(&pageSize)); err != nil {
		return err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.Size()%pageSize != 0:
		return fmt.Errorf("%w: the last page is cut short", errDamaged)
	case verdict != "ok":
		return fmt.Errorf("%w: %s", errDamaged, verdict)
	}
	return nil
}

// garbledColumn is a JSON column some of whose rows cannot be read. To SQLite they are text like any other.
type garbledColumn struct {
	table, name string
	// texts are what those rows hold.
	texts [][]byte
}

// jsonColumn finds a column that a migration marks as JSON.
var jsonColumn = regexp.MustCompile(`(\w+) +TEXT .*-- JSON`)

func (tx *Tx) garbled() (garbled []garbledColumn, err error) {
	scripts, err := migrationScripts()
	if err != nil {
		return nil, err
	}
	var marked []string
	for _, script := range scripts {
		for _, match := range jsonColumn.FindAllStringSubmatch(script, -1) {
			marked = append(marked, match[1])
		}
	}
	columns, err := all(tx, func(c *garbledColumn) []any { return []any{&c.table, &c.name} },
		`SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.rootpage > 0 AND t.type = 'table' AND t.name NOT GLOB '*[^a-z_]*'
		AND c.name IN (SELECT value FROM json_each(?))`, asJSON{marked})
	if err != nil {
		return nil, err
	}
	for _, c := range columns {
		doubted, err := all(tx, itself[[]byte], `SELECT cast(`+c.name+` AS BLOB) FROM `+c.table+` WHERE NOT json_valid(`+c.name+`)`)
		if err != nil {
			return nil, err
		}
		// SQLite also refuses what is nested too deep for it, as a player's quotes can be.
		if c.texts = slices.DeleteFunc(doubted, json.Valid); len(c.texts) > 0 {
			garbled = append(garbled, c)
		}
	}
	return garbled, nil
}

// blankGarbled empties the records that cannot be read, and says what they were.
// Left as they are, they would stop every backup and have the database set aside at every start.
func (tx *Tx) blankGarbled() (lost []msg.Text, err error) {
	garbled, err := tx.garbled()
	if err != nil {
		return nil, err
	}
	for _, c := range garbled {
		for _, text := range c.texts {
			err := tx.exec(`UPDATE `+c.table+` SET `+c.name+` = ? WHERE cast(`+c.name+` AS BLOB) = coalesce(?, x'')`, c.blank(), text)
			if err != nil {
				return nil, err
			}
		}
		if what := c.holds(); !slices.Contains(lost, what) {
			lost = append(lost, what)
		}
	}
	return lost, nil
}

func (c garbledColumn) blank() string {
	switch c.name {
	case "rules": // a campaign with none could not be opened to choose others
		return `{"name":"percent"}`
	case "campaigns": // null would lift a GM's limit
		return `[]`
	}
	return `null`
}

func (c garbledColumn) holds() msg.Text {
	switch c.table {
	case "campaigns":
		if c.name == "rules" {
			return msg.T("storage.lost-rules")
		}
		return msg.T("storage.lost-campaign")
	case "episodes":
		return msg.T("storage.lost-episode")
	case "post_versions":
		return msg.T("storage.lost-post")
	case "drafts", "slots", "sendings":
		return msg.T("storage.lost-round")
	case "ledger", "standings":
		return msg.T("storage.lost-effects")
	case "logins":
		return msg.T("storage.lost-login")
	}
	return msg.T("storage.lost-other")
}

// forgiving has SQLite skip the parts of a schema that it cannot read. A backup ends with its triggers, so a cut tail takes those first.
const forgiving = "_pragma=writable_schema(1)"

// fileVersion returns the format of a closed file, even a damaged one.
func (s *Store) fileVersion(ctx context.Context) (version int, err error) {
	err = inFile(ctx, s.path, forgiving+"&mode=ro", func(tx *Tx) error { version, err = s.knownVersion(tx); return err })
	return version, s.explain(err)
}

// rebuild fills an empty file with the rows that can be read. Unlike VACUUM it reads no index, and so outlives the loss of one.
func (s *Store) rebuild(ctx context.Context, into string) error {
	scripts, err := migrationScripts()
	if err != nil {
		return err
	}
	version, err := s.fileVersion(ctx)
	if err != nil {
		return err
	}
	return inFile(ctx, into, forgiving+"&_pragma=journal_mode(MEMORY)", func(tx *Tx) error {
		for _, script := range scripts[:version] {
			if err := tx.exec(script); err != nil {
				return err
			}
		}
		tables, err := all(tx, itself[string], `SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0`)
		if err = errors.Join(err, tx.setVersion(version), tx.exec(`ATTACH ? AS source`, fileAddress(s.path, "mode=ro"))); err != nil {
			return err
		}
		for _, table := range tables {
			// Without the WHERE, SQLite would copy the indexes too.
			script := `DELETE FROM main.%[1]s; INSERT OR IGNORE INTO main.%[1]s SELECT * FROM source.%[1]s NOT INDEXED WHERE true`
			if err := tx.exec(fmt.Sprintf(script, table)); err != nil {
				return err
			}
		}
		orphans, err := one(tx, itself[int], nil, `SELECT count(*) FROM pragma_foreign_key_check`)
		if err == nil && orphans > 0 {
			err = errDamaged
		}
		return err
	})
}

func migrationScripts() (scripts []string, err error) {
	names, err := migrationNames(migrations)
	for _, name := range names {
		script, unread := fs.ReadFile(migrations, name)
		scripts, err = append(scripts, string(script)), errors.Join(err, unread)
	}
	return scripts, err
}
