package endtoend

import (
	"strings"
	"testing"
)

func TestAMisspeltValueIsWarnedOfAndAccepted(t *testing.T) {
	t.Parallel()
	m := playing(t)
	m.write("cast.toml", m.read("cast.toml")+"values = { scroe = 3 }")
	for _, command := range []string{
		"try --rules tally.toml --cast cast.toml", "cast import Курган cast.toml", "watch " + m.url + "/viewtopic.php?t=1 --campaign Курган --cast cast.toml",
	} {
		if p := m.expect(0, "", strings.Fields(command+" --json")); !strings.Contains(p.errOut.String(), "“Грак”. The rules have no value “scroe”") {
			t.Errorf("%s said: %s", command, p.said())
		}
	}
}
