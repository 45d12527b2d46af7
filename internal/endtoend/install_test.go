package endtoend

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"arbiter/internal/testkit/needs"
)

func TestTheInstalledProgramRunsTheDemoInAnEmptyFolder(t *testing.T) {
	t.Parallel()
	demo := exec.Command(installed(t), "demo", "--once", "--lang", "en")
	demo.Dir = t.TempDir()
	out, err := demo.CombinedOutput()
	if left, _ := os.ReadDir(demo.Dir); err != nil || strings.Count(string(out), "draft ") < 5 || len(left) > 0 {
		t.Errorf("%v; it left %v and said:\n%s", err, left, out)
	}
}

func TestTheServiceUnitIsSound(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("systemd-analyze"); err != nil {
		t.Skip("needs systemd-analyze")
	}
	unit, err := os.ReadFile(filepath.Join(needs.Root(t), "docs", "arbiter.service"))
	must(t, err)
	// The check wants the program to be there.
	path := filepath.Join(t.TempDir(), "arbiter.service")
	must(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(unit), "/usr/local/bin/arbiter", installed(t))), 0o600))
	if out, err := exec.Command("systemd-analyze", "verify", path).CombinedOutput(); err != nil || strings.Contains(string(out), "arbiter.service") {
		t.Errorf("%v: %s", err, out)
	}
}
