package conduct_test

import (
	"os"
	"strings"
	"testing"

	"arbiter/adjudicate"
)

func TestSentencesThatWereNotTunedOn(t *testing.T) {
	book, state := must(adjudicate.Builtin("percent")), testState()
	all, flagged := map[string]int{}, map[string]int{}
	for line := range strings.Lines(string(must(os.ReadFile("testdata/unseen.tsv")))) {
		label, sentence, labelled := strings.Cut(line, "\t")
		if !labelled {
			continue
		}
		if all[label]++; len(book.Conduct(state, passage(sentence))) > 0 {
			flagged[label]++
		}
	}
	t.Logf("found %d of %d violations; %d false alarms in %d", flagged["V"], all["V"], flagged["N"], all["N"])
	if all["V"]+all["N"] < 100 || flagged["V"]*100 < all["V"]*80 || flagged["N"]*100 > all["N"]*10 {
		t.Error("want 80 % of violations found, and at most 10 % false alarms, on 100 sentences or more")
	}
}
