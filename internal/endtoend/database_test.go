package endtoend

import (
	"database/sql"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite" // to be the other program
)

// otherProgram opens the machine's database as something other than Arbiter would.
func (m machine) otherProgram(statements string) (leave func()) {
	m.Helper()
	db, err := sql.Open("sqlite", m.path("arbiter.db"))
	must(m, err)
	db.SetMaxOpenConns(1)
	_, err = db.Exec("PRAGMA busy_timeout = 60000; " + statements)
	must(m, err)
	return func() { must(m, db.Close()) }
}

// garble overwrites the second half of the database, as a failing disk might.
func (m machine) garble() {
	file := m.read("arbiter.db")
	m.write("arbiter.db", file[:len(file)/2]+strings.Repeat("\xa5", len(file)-len(file)/2))
}

func (m machine) backups() []string {
	names, err := filepath.Glob(m.path("backups/*"))
	must(m, err)
	return names
}

func TestAFileThatCannotBeUsedIsNamedAndLeftAlone(t *testing.T) {
	t.Parallel()
	for phrase, spoil := range map[string]func(machine){
		"newer version": func(m machine) { m.otherProgram("PRAGMA user_version = 999")() },
		"another program": func(m machine) {
			must(m, os.Remove(m.path("arbiter.db")))
			m.otherProgram("CREATE TABLE recipes (name)")()
		},
		"not a database": func(m machine) { m.write("arbiter.db", strings.Repeat("Список покупок\n", 100)) },
		"is corrupt":     func(m machine) { m.write("arbiter.db", m.read("arbiter.db")[:5000]) },
	} {
		t.Run(phrase, func(t *testing.T) {
			m := playing(t)
			spoil(m.machine)
			before := m.read("arbiter.db")
			for _, command := range []string{"status", "sync", "serve", "drafts approve 1", "backup copy.db"} {
				m.fails(phrase, strings.Fields(command)...)
			}
			if m.read("arbiter.db") != before {
				t.Error("the file was changed")
			}
		})
	}
}

func TestALockedDatabaseIsWaitedOut(t *testing.T) {
	t.Parallel()
	m := playing(t)
	m.configure("schedule = '1s'")
	m.forum.AddPost(1, "orson", dig)
	leave := m.otherProgram("BEGIN IMMEDIATE")
	daemon, health := m.serve()
	m.fails("locked by another program", "drafts", "approve", "1")
	m.untilSaid(daemon, "locked by another program")
	m.until(daemon, "it was unwell", func() bool { return health() == http.StatusServiceUnavailable })
	m.wantPosts(2) // reading needs no lock

	leave()
	m.until(daemon, "it was well", func() bool { return health() == http.StatusOK })
	m.wantPosts(3)
	m.run("drafts", "approve", "1")
}

func TestASecondDaemonIsRefusedUntilTheFirstDies(t *testing.T) {
	t.Parallel()
	m := playing(t)
	first, health := m.serve()
	m.fails("already", "serve")
	m.run("backup", "copy.db")
	m.fails("Stop it", "restore", "copy.db")
	if health() != http.StatusOK {
		t.Error("the first daemon is unwell")
	}
	first.kill()
	if _, health := m.serve(); health() != http.StatusOK {
		t.Error("the next daemon is unwell")
	}
}

func TestACorruptDatabaseKeepsItsBackupsAndIsRestored(t *testing.T) {
	t.Parallel()
	m := playing(t)
	for range 40 {
		m.forum.AddPost(1, "orson", strings.Repeat("Долгий рассказ о кургане. ", 400))
	}
	m.run("sync")
	m.configure("[backup]\nschedule = '1s'\nkeep = 1")
	daemon, _ := m.serve()
	m.untilSaid(daemon, "backup made")
	daemon.kill()
	m.run("status") // which folds the log into the file
	good := m.backups()[0]

	m.garble()
	daemon, health := m.serve()
	m.untilSaid(daemon, "backup failed")
	if _, err := os.Stat(good); err != nil || health() != http.StatusServiceUnavailable || !strings.Contains(daemon.said(), "arbiter restore") {
		t.Fatalf("the backups are %v, and the log:\n%s", m.backups(), daemon.said())
	}
	daemon.kill()

	m.run("restore", good)
	m.run("sync")
	m.wantPosts(42)
}

func TestRestoreSetsAStaleLogAsideAndRepostsNothing(t *testing.T) {
	t.Parallel()
	m := playing(t)
	m.configure("schedule = '1s'\n[[forum]]\nurl = '" + m.url + "/'\nusername = 'Arbiter'\npassword_env = 'FORUM_PASSWORD'\npublish = true")
	m.run("drafts", "approve", "1")
	m.run("backup", "copy.db")
	daemon, _ := m.serve()
	m.untilSaid(daemon, "replies posted")
	daemon.kill()
	if m.read("arbiter.db-wal") == "" {
		t.Fatal("the daemon left no log")
	}

	m.fails("is not a backup", "restore", "cast.toml")
	replaced := asJSON[struct{ Replaced string }](m.machine, "restore", "copy.db").Replaced
	m.wantPosts(2)
	m.run("sync")
	if drafts := m.run("drafts", "list", "--json"); len(m.forum.Posts(1)) != 3 || !strings.Contains(drafts, `"posted"`) {
		t.Errorf("the topic has %d posts, and the drafts are %s", len(m.forum.Posts(1)), drafts)
	}

	m.configure("database = '" + replaced + "'")
	m.wantPosts(3) // the third is only in its log
}
