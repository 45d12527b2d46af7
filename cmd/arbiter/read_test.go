package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbiter/internal/publicjson"
	"arbiter/internal/testkit/needs"
)

const homemadeTopic = `<html><head><title>Брод</title><script>var ticket = "secret-ticket"</script></head><body>
<div class="entry" id="e1"><b class="nick">Ирма</b><i class="when">21.12.2026 18:52</i><div class="words">Гребёт через реку. [действие]Грести; Сила[/действие]</div></div>
<div class="entry" id="e2"><b class="nick">Ода</b><i class="when">22.12.2026 07:00</i><div class="words">Ждёт на том берегу. [дейстиве]Ждать[/действие]</div></div>
</body></html>`

// homemadeBoard serves homemadeTopic, and returns its address and a config with the given lines for its board.
func homemadeBoard(t *testing.T, settings string) (address, config string) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, homemadeTopic) }))
	t.Cleanup(server.Close)
	config = filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(config, fmt.Appendf(nil, "language = \"en\"\n[[forum]]\nurl = %q\n%s", server.URL, settings), 0o600); err != nil {
		t.Fatal(err)
	}
	return server.URL + "/topic", config
}

func readJSON(t *testing.T, args ...string) (page publicjson.Page) {
	t.Helper()
	got := arbiter(t, "", append([]string{"read", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(got.out), &page); err != nil || got.code != 0 {
		t.Fatalf("got %+v: %v", got, err)
	}
	return page
}

func TestDoctorsAdviceMakesABoardReadable(t *testing.T) {
	address, config := homemadeBoard(t, "")
	if got := arbiter(t, "", "--config", config, "read", "--json", address); got.code != exitFailed || got.out != "" || !strings.Contains(got.errOut, "Unknown layout") {
		t.Errorf("read: got %+v", got)
	}
	saved := filepath.Join(t.TempDir(), "page.html")
	got := arbiter(t, "", "--config", config, "doctor", address, "--save", saved)
	_, advice, _ := strings.Cut(got.out, "[forum.selectors]")
	advice, _, _ = strings.Cut(advice, "\n\n")
	if copied, err := os.ReadFile(saved); got.code != exitFailed || advice == "" || err != nil || strings.Contains(string(copied), "secret-ticket") {
		t.Fatalf("doctor: got %+v, %v", got, err)
	}

	address, config = homemadeBoard(t, "timezone = \"UTC+5\"\n[forum.selectors]"+advice)
	for _, source := range []string{address, saved} {
		page := readJSON(t, "--config", config, source)
		want := "[{1 Ирма  2026-12-21T13:52:00Z false Гребёт через реку. [действие]Грести; Сила[/действие] [{action Грести; Сила   false []}] []}]"
		if fmt.Sprint(page.Posts[:1]) != want || len(page.Posts[1].Declarations) != 0 || page.Posts[1].Problems[0].Code != "misspelt-tag" {
			t.Errorf("%s: got %v", source, page)
		}
	}
	if got := arbiter(t, "", "--config", config, "doctor", address); got.code != 0 || !strings.Contains(got.out, "2 posts") {
		t.Errorf("doctor: got %+v", got)
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(config), "arbiter.db")); err == nil {
		t.Error("a database was made")
	}
}

func TestDoctorChecksTheSettings(t *testing.T) {
	for settings, want := range map[string]string{
		"":                      "",
		`engine = "vbulletin"`:  "vbulletin",
		`engine = "custom"`:     "needs the selectors",
		`selectors.post = "a["`: "not valid CSS",
		"username = \"gm\"\npassword_env = \"ARBITER_TEST_UNSET\"": "ARBITER_TEST_UNSET",
	} {
		_, config := homemadeBoard(t, settings)
		if got := arbiter(t, "", "--config", config, "doctor"); (got.code == 0) != (want == "") || !strings.Contains(got.out+got.errOut, want) {
			t.Errorf("%s: got %+v", settings, got)
		}
	}
}

func TestReadFindsTheDeclarationsOfCapturedTopics(t *testing.T) {
	for _, engine := range []string{"phpbb", "mybb", "punbb", "smf"} {
		folder := needs.Captured(t, engine)
		var truth struct {
			Topics []struct {
				Key   string
				Pages int
				Posts []struct{ Declarations int }
			}
		}
		data, err := os.ReadFile(filepath.Join(folder, "truth.json"))
		if err != nil || json.Unmarshal(data, &truth) != nil || len(truth.Topics) == 0 {
			t.Fatal(engine, err)
		}
		for _, topic := range truth.Topics {
			var got, want []int
			for n := 1; n <= topic.Pages; n++ {
				for _, p := range readJSON(t, filepath.Join(folder, fmt.Sprintf("topic-%s-p%d.html", strings.ToLower(topic.Key), n))).Posts {
					got = append(got, len(p.Declarations))
				}
			}
			for _, p := range topic.Posts {
				want = append(want, p.Declarations)
			}
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s, topic %s: got %v, want %v", engine, topic.Key, got, want)
			}
		}
	}
}
