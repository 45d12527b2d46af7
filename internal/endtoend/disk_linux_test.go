package endtoend

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// fullDisk lets no file of the program's grow past 64 KB, until the limit is lifted.
const fullDisk = "--fsize=65536:unlimited"

func (t table) postAtLength() {
	for i := range 30 {
		t.forum.AddPost(1, "orson", fmt.Sprint(dig, i, strings.Repeat(" Долгий рассказ о кургане.", 400)))
	}
}

func TestAFullDiskFailsACommandAndLosesNothing(t *testing.T) {
	t.Parallel()
	m := playing(t)
	before := m.run("drafts", "show", "1")
	m.postAtLength()
	m.limited(fullDisk).fails("free space", "sync")
	m.limited(fullDisk).fails("free space", "backup", "backups/copy.db")
	m.limited("--fsize=0").fails("free space", "drafts", "approve", "1")
	if left := m.backups(); len(left) > 0 {
		t.Errorf("a failed backup left %v", left)
	}
	if after := m.run("drafts", "show", "1"); after != before {
		t.Errorf("the draft was:\n%s\nand is:\n%s", before, after)
	}
	m.run("sync")
	m.wantPosts(32)
}

func TestTheDaemonOutlivesAFullDisk(t *testing.T) {
	t.Parallel()
	m := playing(t)
	m.configure("schedule = '1s'\n[backup]\nschedule = '2s'")
	m.postAtLength()
	daemon, health := m.limited(fullDisk).serve()
	m.untilSaid(daemon, "The last step was not saved")
	m.untilSaid(daemon, "backup failed")
	if health() != http.StatusServiceUnavailable {
		t.Error("it claims to be well")
	}

	must(t, exec.Command("prlimit", "--fsize=unlimited", "--pid", fmt.Sprint(daemon.Process.Pid)).Run())
	m.untilSaid(daemon, "backup made")
	m.until(daemon, "it caught up", func() bool { return health() == http.StatusOK && m.status()[0].Posts == 32 })
	must(t, daemon.Process.Signal(os.Interrupt))
	if daemon.code() != 0 {
		t.Errorf("it stopped badly:\n%s", daemon.said())
	}
	m.wantPosts(32)
}
