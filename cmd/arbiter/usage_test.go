package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestHelpHeadingsAreTranslated(t *testing.T) {
	got := arbiter(t, "", "--help").out + arbiter(t, "", "roll", "--help").out
	for _, want := range []string{"Вызов: arbiter <команда> [флаги]", "\nФлаги:", "\nКоманды:", "\nАргументы:", "Подробнее: arbiter <команда> --help"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestUsageErrorsAreTranslated(t *testing.T) {
	for line, want := range map[string]string{
		"synk":                     `непонятное слово synk. Возможно, имелось в виду "sync".`,
		"sync --ful":               `неизвестный флаг --ful. Возможно, имелось в виду "--full".`,
		"watch x":                  "не хватает флагов: --campaign=NAME",
		"backup":                   `не хватает аргумента "<path>"`,
		"cast":                     `нужна одна из команд: "export", "import"`,
		"drafts show x":            `нужно целое число, а не "x"`,
		"drafts show 1 --format z": `--format не может быть "z"; допустимо: "markdown","bbcode"`,
		"try --rules":              "--rules: не указано значение",
		"try --rules --cast":       `вместо значения стоит флаг "--cast"`,
		"try --option x":           `нужно КЛЮЧ=ЗНАЧЕНИЕ, а не "x"`,
	} {
		if got := arbiter(t, "", strings.Fields(line)...); got.code != exitUsage || !strings.Contains(got.errOut, want) {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestUsageFollowsTheConfigsLanguage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte("language = 'en'"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := arbiter(t, "", "--config", path, "synk"); !strings.Contains(got.errOut, `Did you mean "sync"?`) {
		t.Errorf("got %+v", got)
	}
}

func TestVersionIsTheProgramsOnlyBeforeACommand(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"--version":                             "arbiter ",
		"--lang en --json --version":            "{\n  \"version\"",
		"drafts approve 7 --version 2":          "Черновика 7 нет",
		"--lang ru drafts reject 7 --version 2": "Черновика 7 нет",
	} {
		if got := arbiter(t, "", strings.Fields(line)...); !strings.HasPrefix(got.out+got.errOut, want) {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}
