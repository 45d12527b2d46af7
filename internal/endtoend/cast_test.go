package endtoend

import (
	"strings"
	"testing"
)

func TestAMisspeltValueIsRefusedUnlessItStandsInQuotationMarks(t *testing.T) {
	t.Parallel()
	m := playing(t)
	cast := m.read("cast.toml")
	m.write("cast.toml", cast+"values = { scroe = 3 }")
	for command, status := range map[string]int{
		"try --rules tally.toml --cast cast.toml": 0, "cast import Курган cast.toml": 1, "cast import Курган cast.toml --episode 1": 1,
		"watch " + m.url + "/viewtopic.php?t=1 --campaign Другая --rules tally.toml --cast cast.toml": 1,
	} {
		if p := m.expect(status, "", strings.Fields(command+" --json")); !strings.Contains(p.errOut.String(), "The rules have no value “scroe”") {
			t.Errorf("%s said: %s", command, p.said())
		}
	}
	m.write("cast.toml", cast+`values = { "«scroe»" = 3 }`)
	m.expect(0, "", strings.Fields("cast import Курган cast.toml"))
	if p := m.expect(0, "", strings.Fields("cast export Курган")); !strings.Contains(p.said(), "scroe = 3") {
		t.Errorf("the sheets are: %s", p.said())
	}
}
