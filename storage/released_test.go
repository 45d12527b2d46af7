package storage

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/testkit/kept"
)

// fixtures returns a copy of each database that a release has made, by its name.
func fixtures(t *testing.T) map[string]string {
	files, err := filepath.Glob("testdata/format-*.db")
	if err != nil || len(files) == 0 {
		t.Fatalf("no databases: %v", err)
	}
	copies := map[string]string{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(t, err)
		copies[filepath.Base(file)] = filepath.Join(t.TempDir(), "arbiter.db")
		must(t, os.WriteFile(copies[filepath.Base(file)], data, 0o600))
	}
	return copies
}

// cells holds a database's text by table and column, in the order of the rows.
type cells map[[2]string][]string

func cellsOf(t *testing.T, path string) cells {
	db, err := connect(path, "")
	must(t, err)
	defer func() { must(t, db.Close()) }()
	read := func(query string) (texts []string) {
		rows, err := db.QueryContext(t.Context(), query)
		must(t, err)
		defer func() { must(t, rows.Close()) }()
		for rows.Next() {
			texts = append(texts, "")
			must(t, rows.Scan(&texts[len(texts)-1]))
		}
		must(t, rows.Err())
		return texts
	}
	found := cells{}
	for _, table := range read(`SELECT name FROM pragma_table_list WHERE type IN ('table', 'shadow') AND name NOT LIKE 'sqlite%'`) {
		for _, column := range read(`SELECT name FROM pragma_table_info('` + table + `')`) {
			found[[2]string{table, column}] = read(`SELECT coalesce(cast("` + column + `" AS TEXT), 'null') FROM ` + table + ` NOT INDEXED`)
		}
	}
	return found
}

func TestOpeningAReleasedDatabaseKeepsEveryRow(t *testing.T) {
	rows := map[string]int{}
	for name, path := range fixtures(t) {
		before := cellsOf(t, path)
		must(t, openAt(t, path).Close())
		after := cellsOf(t, path)
		for column, texts := range before {
			if strings.HasPrefix(name, "format-7") {
				rows[column[0]] += len(texts)
			}
			if len(after[column]) < len(texts) {
				t.Fatalf("%s: %v had %d rows, and has %d", name, column, len(texts), len(after[column]))
			}
			for i, text := range texts {
				if lost := kept.Lost(text, after[column][i]); lost != nil {
					t.Errorf("%s: row %d of %v: %s", name, i+1, column, lost)
				}
			}
		}
	}
	for table, count := range rows {
		if count == 0 {
			t.Errorf("no database of the first release has a row in %s", table)
		}
	}
}

// A renamed or dropped field of a stored type would lose what users have saved.
func TestReleasedDatabasesReadBackWhole(t *testing.T) {
	stored := cells{}
	for _, path := range fixtures(t) {
		must(t, openAt(t, path).Close())
		for column, texts := range cellsOf(t, path) {
			stored[column] = append(stored[column], texts...)
		}
	}
	readsBack[Rules](t, stored, "campaigns", "rules")
	readsBack[CampaignSettings](t, stored, "campaigns", "settings")
	readsBack[game.Cast](t, stored, "campaigns", "sheets")
	readsBack[EpisodeSettings](t, stored, "episodes", "settings")
	readsBack[Play](t, stored, "episodes", "play")
	readsBack[post.Node](t, stored, "post_versions", "body")
	readsBack[[]Slot](t, stored, "slots", "slots")
	readsBack[Work](t, stored, "drafts", "work")
	readsBack[game.Narration](t, stored, "drafts", "story")
	readsBack[game.Reply](t, stored, "drafts", "reply")
	readsBack[[]game.Effect](t, stored, "ledger", "effects")
	readsBack[SectionSettings](t, stored, "sections", "settings")
	readsBack[Board](t, stored, "boards", "settings")
	readsBack[Sending](t, stored, "sendings", "sending")
	readsBack[Outlet](t, stored, "outlets", "outlet")
	readsBack[ModerationDetail](t, stored, "moderation", "detail")
	readsBack[Told](t, stored, "webhook", "told")
	readsBack[[]int64](t, stored, "logins", "campaigns")
	readsBack[TopicStart](t, stored, "topics", "start")
	readsBack[Topic](t, stored, "topics", "learnt")
	readsBack[Bookmark](t, stored, "topics", "bookmark")
}

func TestALoginOfFormat9KeepsItsLimit(t *testing.T) {
	logins, err := Get(t.Context(), openAt(t, fixtures(t)["format-9.db"]), (*Tx).Logins)
	if err != nil || len(logins) != 2 || !logins[0].Runs(2) || !logins[1].Runs(1) || logins[1].Runs(2) {
		t.Errorf("the logins are %+v, %v", logins, err)
	}
}

// readsBack checks that a JSON column loses nothing on its way through a T.
func readsBack[T any](t *testing.T, stored cells, table, column string) {
	texts := stored[[2]string{table, column}]
	if len(texts) == 0 {
		t.Fatalf("%s.%s has no rows", table, column)
	}
	for _, text := range texts {
		var typed T
		var before, after any
		must(t, json.Unmarshal([]byte(text), &typed))
		again, err := json.Marshal(typed)
		must(t, err)
		must(t, json.Unmarshal([]byte(text), &before))
		must(t, json.Unmarshal(again, &after))
		if diff := cmp.Diff(before, after); diff != "" {
			t.Errorf("%s.%s:\n%s", table, column, diff)
		}
	}
}
