package msg

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestATextKeepsTheDesksRemedyWhenStoredAndQuoted(t *testing.T) {
	stored, err := json.Marshal(Explain(errors.Join(Err("storage.no-draft", "id", 7), errors.New("And more."))))
	var read Text
	if err := errors.Join(err, json.Unmarshal(stored, &read)); err != nil {
		t.Fatal(err)
	}
	quoted := T("publish.about", "id", 1, "what", read)
	if got, want := Desk.Words(quoted).In(EN), "Reply 1. There is no draft 7.\nAnd more."; got != want {
		t.Errorf("the desk reads %q, want %q", got, want)
	}
	if got, want := quoted.In(EN), "Reply 1. There is no draft 7. To list them: arbiter drafts list\nAnd more."; got != want {
		t.Errorf("the terminal reads %q, want %q", got, want)
	}
	if plain, _ := json.Marshal(T("publish.posted")); strings.Contains(string(plain), "desk") {
		t.Errorf("a text with one wording is stored as %s", plain)
	}
}

// terminalTalk matches a config table or key, a flag, or a command.
var terminalTalk = regexp.MustCompile(`\[\[forum\]\]|\[(forum\.\w+|backup|webhook)\]|config\.toml|docs/\w+\.md|\w+_env\b|` +
	`\b(max_reply|dice_multiplier|chat_id)\b|\b(engine|publish|url|hosts|listen|schedule) = |(^|\W)--[a-z]|\barbiter [a-z]`)

// aboutTheFile are messages on what only the settings file or the terminal can mend.
var aboutTheFile = []string{
	"config.keep", "config.forum-url", "config.webhook-source", "web.cannot-listen", "web.wrong-host"}

// terminalOnly holds the code whose messages never reach a page.
var terminalOnly = []string{"cmd/", "internal/desk/inspect/"}

var quotedKey = regexp.MustCompile(`"([a-z0-9-]+\.[a-z0-9_-]+)"`)

func TestTheDeskCitesNoConfigKeyFlagOrCommand(t *testing.T) {
	root := os.DirFS("../..")
	inTerminal, atDesk := map[string]bool{}, map[string]bool{}
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".go", ".html", ".tmpl"}, path.Ext(name)) || strings.HasSuffix(name, "_test.go") {
			return err
		}
		users := atDesk
		if slices.ContainsFunc(terminalOnly, func(folder string) bool { return strings.HasPrefix(name, folder) }) {
			users = inTerminal
		}
		source, err := fs.ReadFile(root, name)
		for _, m := range quotedKey.FindAllSubmatch(source, -1) {
			users[string(m[1])] = true
		}
		return err
	})
	if err != nil || !atDesk["forum.login_wall"] {
		t.Fatalf("the source was not read: %v", err)
	}
	for key := range catalogue() {
		// A key that no code spells out is put together somewhere, and may reach a page.
		if inTerminal[key] && !atDesk[key] || slices.Contains(aboutTheFile, key) {
			continue
		}
		text := Desk.T(key)
		if cited := terminalTalk.FindString(text.RU + "\n" + text.EN); cited != "" {
			t.Errorf("%s cites %q at the desk: move that to its terminal remedy", key, cited)
		}
	}
}
