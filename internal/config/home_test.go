package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAStartWithNoArgumentsFindsItsData(t *testing.T) {
	for name, c := range map[string]struct {
		files               []string
		installed, fleeting bool
		// unwritable makes the program's folder one that nobody can write to.
		unwritable bool
		want       string
	}{
		"the working folder comes first": {files: []string{"working/arbiter.db", "program/config.toml"}, want: "working"},
		"settings alone are enough":      {files: []string{"working/config.toml", "program/arbiter.db"}, want: "working"},
		"then the program's":             {files: []string{"program/config.toml", "user/arbiter.db"}, want: "program"},
		"even if it is installed":        {files: []string{"program/arbiter.db"}, installed: true, want: "program"},
		"then the user's":                {files: []string{"user/arbiter.db"}, want: "user"},
		"a first run":                    {want: "program"},
		"a first run, installed":         {installed: true, want: "working"},
		"a first run, from a zip file":   {fleeting: true, want: "user"},
		"a first run, read-only":         {unwritable: true, want: "user"},
	} {
		root := t.TempDir()
		files := append(c.files, "working/notes.txt", "program/arbiter")
		if c.unwritable {
			files[len(files)-1] = "program" // permissions would not stop root
		}
		for _, file := range files {
			path := filepath.Join(root, file)
			if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, nil, 0o600) != nil {
				t.Fatal("cannot write", path)
			}
		}
		folders := Folders{filepath.Join(root, "working"), filepath.Join(root, "program"), filepath.Join(root, "user"), c.installed, c.fleeting}
		if got := folders.Home(); got != filepath.Join(root, c.want) || !exists(got) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
