package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
)

// The hash and the faces were worked out with openssl, as docs/fair-dice.md shows.
const postedReply = `‹хеш ключа 3: b272c87ba83e1af8c31485ae513386b7›
Бросок 2d6: [b]4, 4[/b] ‹p102.1/roll›
‹ключ 3: 0d17ca9b2764a7b43354efcf6d4c69b2›`

func TestVerifyReadsAReplySavedOnWindows(t *testing.T) {
	data, err := charmap.Windows1251.NewEncoder().String(strings.ReplaceAll(postedReply, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "ответ.txt")
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := arbiter(t, "", "--lang", "en", "verify", path); got.code != 0 || !strings.Contains(got.out, "Rolls that match: 1 of 1.") {
		t.Errorf("got %+v", got)
	}
}

func TestVerifyExitsOneOnAChangedFace(t *testing.T) {
	got := arbiter(t, strings.Replace(postedReply, "4, 4", "4, 6", 1), "verify", "--json", "-")
	var report struct {
		OK    bool
		Rolls []struct{ Expected []int }
	}
	if err := json.Unmarshal([]byte(got.out), &report); err != nil {
		t.Fatal(err)
	}
	if got.code != exitFailed || report.OK || len(report.Rolls) != 1 || len(report.Rolls[0].Expected) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestVerifyDoesNotPassATextWithNoRolls(t *testing.T) {
	if got := arbiter(t, "Просто текст.", "--lang", "en", "verify", "-"); got.code != exitFailed || !strings.Contains(got.errOut, "no rolls") {
		t.Errorf("got %+v", got)
	}
}
