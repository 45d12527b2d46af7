package config

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/google/go-cmp/cmp"

	"arbiter/internal/msg"
)

func load(t *testing.T, text string) (Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(defaultFile, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load("")
}

func mustLoad(t *testing.T, text string) Config {
	t.Helper()
	c, err := load(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestExample(t *testing.T) {
	example, err := os.ReadFile("../../config.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	want := Default()
	want.Path = defaultFile
	if diff := cmp.Diff(want, mustLoad(t, string(example))); diff != "" {
		t.Errorf("the example does not show the defaults: %s", diff)
	}
	full := mustLoad(t, regexp.MustCompile(`(?m)^#(\S)`).ReplaceAllString(string(example), "$1"))
	board, ok := full.Forum("https://forum.example.org/viewtopic.php?t=1")
	if !ok || board.Zone.String() != "Europe/Moscow" || *board.Delay != 2*time.Second || *board.Publish || board.Selectors["post"] != "div.post" {
		t.Errorf("board: %+v", board)
	}
	if full.Webhook.Kind != Telegram || full.Webhook.ChatID != "123456789" || full.Hosts[0] != "arbiter.example.org" {
		t.Errorf("config: %+v", full)
	}
}

func TestOnlyANamedFileMustExist(t *testing.T) {
	t.Chdir(t.TempDir())
	if c, err := Load(""); err != nil || c.Database != "arbiter.db" || c.Path != "" {
		t.Errorf("%+v, %v", c, err)
	}
	if _, err := Load(defaultFile); !msg.Is(err, "file.missing") {
		t.Errorf("got %v", err)
	}
}

func TestPathsStartAtTheFile(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	path := filepath.Join(dir, "my.toml")
	if err := os.WriteFile(path, []byte("database = 'data/game.db'\narchive_dir = '"+elsewhere+"'"), 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := Load(path)
	if err != nil || c.Database != filepath.Join(dir, "data", "game.db") || c.ArchiveDir != elsewhere || c.Backup.Dir != filepath.Join(dir, "data", "backups") {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestLooseValues(t *testing.T) {
	c := mustLoad(t, `listen = "9000"
language = "EN"
schedule = "10m"
hosts = ["https://Desk.example.org:8443/"]
backup.schedule = "off"
webhook = { url = "https://example.org/hook", chat_id = -100 }
[[forum]]
url = "https://example.org/index.php?sid=1"
timezone = "UTC+5:30"
delay = 0
`)
	board := c.Forums[0]
	_, offset := time.Now().In(board.Zone).Zone()
	got := []any{c.Listen, c.Language, c.Schedule, c.Hosts[0], c.Backup.Schedule, c.Webhook.Kind, c.Webhook.ChatID, board.URL, offset, *board.Delay, board.Publish == nil}
	want := []any{"127.0.0.1:9000", msg.EN, "@every 10m", "desk.example.org", "", Telegram, "-100", "https://example.org/", 19800, time.Duration(0), true}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestForumTakesTheLongestRoot(t *testing.T) {
	c := mustLoad(t, `forum = [
  { url = "https://example.org/game", username = "game" },
  { url = "https://www.example.org", username = "root" },
  { url = "http://игра.example", username = "idn" },
]`)
	for address, want := range map[string]string{
		"http://EXAMPLE.org/game/viewtopic.php?t=1": "game",
		"https://example.org/game?t=1":              "game",
		"https://example.org/games/1":               "root",
		"https://example.org/game/../other":         "root",
		"http://xn--80afo7a.example/t/1":            "idn",
		"https://example.org:8443/":                 "",
		"https://example.org.example/":              "",
		"page.html":                                 "",
	} {
		if got, ok := c.Forum(address); got.Username != want || ok != (want != "") {
			t.Errorf("%s: got %q, want %q", address, got.Username, want)
		}
	}
}

func TestFaultsAreRefusedByLine(t *testing.T) {
	const board = "[[forum]]\nurl = 'https://example.org'\n"
	for text, key := range map[string]string{
		"database = ''":                            "config.no-database",
		`database = "C:\temp\new.db"`:              "file.backslash",
		"language = 'de'":                          "config.language",
		"listen = 'localhost'":                     "config.listen",
		"listen = ':99999'":                        "config.listen",
		"hosts = ['*.example.org']":                "config.host",
		"schedule = 'CRON_TZ=Europe/Moscow'":       "config.schedule",
		"schedule = '* * *'":                       "config.schedule",
		"schedule = ''":                            "config.schedule",
		"schedule = '@every 0s'":                   "config.schedule",
		"schedule = '0 0 30 2 *'":                  "config.never",
		"[backup]\nschedule = 'nightly'":           "config.schedule",
		"[backup]\nkeep = 0":                       "config.keep",
		"[[forum]]\nurl = 'example.org'":           "config.forum-url",
		"[[forum]]":                                "config.forum-url",
		board + "timezone = 'Москва'":              "config.timezone",
		board + "timezone = 'UTC+30'":              "config.timezone",
		board + "delay = '-1s'":                    "config.delay",
		board + "delay = true":                     "config.delay",
		board + "charset = 'win'":                  "config.charset",
		board + "max_reply = 10":                   "config.too-small",
		board + "password_env = 'secret!'":         "config.env-name",
		board + "password = 'secret!'":             "file.misspelt-key",
		board + strings.TrimSpace(board):           "config.same-forum",
		"webhook.kind = 'discord'":                 "config.webhook-source",
		"webhook.url = 'secret!'":                  "config.webhook-url",
		"webhook = {url_env='A', kind='icq'}":      "config.webhook-kind",
		"webhook = {url_env='A', kind='telegram'}": "config.webhook-chat",
	} {
		_, err := load(t, text)
		line := msg.T("file.at", "file", defaultFile, "line", strings.Count(text, "\n")+1, "cause", "").EN
		if !msg.Is(err, key) || !strings.HasPrefix(err.Error(), line) || strings.Contains(err.Error(), "secret!") {
			t.Errorf("%q: got %v, want %s%s", text, err, line, key)
		}
	}
}

func TestABrokenFileKeepsItsLanguage(t *testing.T) {
	if c, err := load(t, "language = \"en\"\nlisten = "); err == nil || c.Language != msg.EN {
		t.Errorf("%q, %v", c.Language, err)
	}
}

func TestSecretsComeFromTheEnvironment(t *testing.T) {
	t.Setenv("ARBITER_TEST_HOOK", "https://example.org/hook")
	t.Setenv("ARBITER_TEST_EMPTY", "")
	hook := mustLoad(t, "webhook.url_env = 'ARBITER_TEST_HOOK'").Webhook
	if address, err := hook.Address(); err != nil || address != "https://example.org/hook" || hook.Kind != PlainJSON {
		t.Errorf("%q, %q, %v", address, hook.Kind, err)
	}
	if _, err := Env("ARBITER_TEST_EMPTY").Value(); !msg.Is(err, "config.env-empty") {
		t.Errorf("got %v", err)
	}
}
