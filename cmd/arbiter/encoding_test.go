package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
)

const takenAs1251 = "was read as windows-1251"

func saveAs1251(t *testing.T, path, text string) {
	t.Helper()
	data, err := charmap.Windows1251.NewEncoder().Bytes([]byte(text))
	if err == nil {
		err = os.WriteFile(path, data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAFileTakenAs1251GetsTheNotice(t *testing.T) {
	path := filepath.Join(t.TempDir(), "post.txt")
	const text = "[действие=Орсон]Бег; Сила[/действие]"
	clean := tryPercent(t, text, "--dice", "20")
	saveAs1251(t, path, text)
	got := tryPercent(t, "", "--dice", "20", path)
	if got.out != clean.out || strings.Count(got.errOut, takenAs1251) != 1 || strings.Contains(clean.errOut, takenAs1251) {
		t.Errorf("got %+v, and for UTF-8 %+v", got, clean)
	}

	saveAs1251(t, path, "не текст\x00")
	if got := tryPercent(t, "", path); got.code != 1 || strings.Contains(got.errOut, takenAs1251) {
		t.Errorf("a binary file: %+v", got)
	}
}

func TestSyncTellsOfARulebookSavedAgainAs1251(t *testing.T) {
	tauRound(t)
	const rules = "extends = \"tau\"\nname.ru = \"Наши правила\"\n"
	if err := os.WriteFile("ours.toml", []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	exits(t, 0, "", "campaign", "set", "Мост", "--rules", "ours.toml")
	saveAs1251(t, "ours.toml", rules+"# правка\n")
	for _, want := range []int{1, 0} {
		if got := arbiter(t, "", "--lang", "en", "sync"); got.code != 0 || strings.Count(got.errOut, takenAs1251) != want {
			t.Errorf("want %d notices, got %+v", want, got)
		}
	}
}
