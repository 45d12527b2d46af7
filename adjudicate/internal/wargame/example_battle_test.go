package wargame_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"arbiter/internal/testkit/needs"
)

func TestTheRulebooksOwnOrdersAreReadAsWritten(t *testing.T) {
	texts, _ := filepath.Glob(filepath.Join(needs.Shared(t), "*", "*.txt")) // the pattern is sound
	block := regexp.MustCompile(`(?m)^Приказы\s+((?:.+\n){3})`)
	var blocks [][]string
	for _, path := range texts {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		blocks = append(blocks, block.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r", ""), -1)...)
	}
	if len(blocks) != 2 {
		t.Fatalf("found %d blocks of orders", len(blocks))
	}
	got := reading(rule(t, round(riverState(t), 1, orders("Varnsky", blocks[0][1]), orders("Renna", blocks[1][1]))))
	if want := "Гром attack C-7, Стена support Гром, Артиллерия bombard D-7, Клинок counterattack D-7, Авиация airstrike Гром, войска mine E-7"; got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}
