package main

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

type outcome struct {
	code        int
	out, errOut string
}

// arbiter runs one command line in this process.
func arbiter(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var out, errOut strings.Builder
	code := run(t.Context(), args, strings.NewReader(stdin), &out, &errOut)
	return outcome{code, out.String(), errOut.String()}
}

func TestBadUsageExitsTwo(t *testing.T) {
	if got := arbiter(t, "", "--no-such-flag"); got.code != exitUsage || got.out != "" || got.errOut == "" {
		t.Errorf("got %+v", got)
	}
}

func TestHelpSpeaksBothLanguages(t *testing.T) {
	for lang, want := range map[string]string{"ru": "Файл настроек", "en": "Settings file"} {
		if got := arbiter(t, "", "--lang", lang, "--help"); got.code != 0 || !strings.Contains(got.out, want) {
			t.Errorf("%s: got %+v", lang, got)
		}
	}
}

func TestEveryCommandCanBeRun(t *testing.T) {
	for _, leaf := range kong.Must(&commandLine{}).Model.Leaves(false) {
		if _, ok := leaf.Target.Addr().Interface().(command); !ok {
			t.Errorf("%s has no Run(*app)", leaf.FullPath())
		}
	}
}
