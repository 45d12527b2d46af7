package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbiter/internal/config"
	"arbiter/internal/demo"
)

func TestArchiveVerifyAndImport(t *testing.T) {
	d, err := demo.Start(t.Context(), config.Default())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = d.Close() })
	dir := t.TempDir()
	file, home, away := filepath.Join(dir, "1.json"), d.Desk.Config.Path, filepath.Join(dir, "config.toml")
	if err := os.WriteFile(away, []byte(`database = "new.db"`), 0o600); err != nil {
		t.Fatal(err)
	}
	run := func(config string, code int, want string, args ...string) string {
		t.Helper()
		got := arbiter(t, "", append([]string{"--config", config, "--lang", "en"}, args...)...)
		if got.code != code || !strings.Contains(got.out+got.errOut, want) {
			t.Errorf("%v: got %+v, want %q", args, got, want)
		}
		return got.out
	}
	run(home, 0, `"format": "json"`, "archive", "1", "--out", file, "--json")
	run(away, 0, "✓", "verify", file)
	run(away, 0, "fresh keys", "import", file)
	run(away, 1, "already", "import", file)
	run(away, 1, "not an Arbiter archive", "import", away)
	first, _ := os.ReadFile(file)
	if run(away, 0, "", "archive", "1", "--format", "json", "--out", "-") != string(first) {
		t.Error("the second export differs")
	}
	run(home, 0, ".story.epub", "archive", "1", "--story", "--format", "epub", "--out", dir)
	run(home, 0, "[url=", "archive", "--campaign", "последний паром", "--chronology")
	run(home, 0, ".gm.json", "episode", "close", "1", "--carry", "none", "--drop-draft")
	run(home, 1, "99", "archive", "99")
	run(home, exitUsage, "pdf", "archive", "1", "--format", "pdf")
	run(home, exitUsage, "--campaign", "archive")
	run(home, exitUsage, "--story", "archive", "1", "--gm", "--story")
}
