package verify

import (
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
)

func TestRivalClaims(t *testing.T) {
	open, first, second := honest.commitment(), honest.post(1, "p2.1"), honest.post(2, "p2.2")
	alter := func(reply string) string { return strings.Replace(reply, "3d20", "3d12", 1) }
	const asked = "?Kais ?GM false"
	for name, c := range map[string]struct {
		topic Topic
		want  string
	}{
		"an altered reply in the opening post": {topic("Kais", alter(first), "GM", open, "GM", first), asked},
		"and the game goes on":                 {topic("Kais", alter(first), "GM", open, "GM", first, "GM", second), asked},
		"under the GM's own hash":              {topic("Kais", open+alter(first), "Kais", act, "GM", first, "GM", second), asked},
		"the starter's later copy": {
			topic("Kais", "Начали", "GM", open, "GM", first, "GM", second, "Kais", alter(second)), asked,
		},
		"a forgery that holds together": {topic("Kais", forged.commitment()+forged.post(1, "gm1"), "GM", open, "GM", first), asked},

		"a GM who cheats": {topic("GM", open, "Kais", act, "GM", alter(first)), "k1:verified | mismatch false"},
		"and is shown up": {topic("GM", open, "Kais", act, "GM", alter(first), "Kais", alter(first)), "k1:verified | mismatch !4 false"},
		"a second GM who cheats": {
			topic("GM", open, "Kais", act, "GM", first, "Other", alter(second)),
			"k1:verified k2:verified | verified | mismatch before-hash false",
		},
	} {
		if got := brief(Check(c.topic, nil)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
		if c.want != asked {
			continue
		}
		if answered := Check(c.topic, []string{"GM"}); answered.Err() != nil || answered.Count(Verified) == 0 {
			t.Errorf("%s, once the GM is named: %s", name, brief(answered))
		}
	}
}

func TestTheQuestionNamesBothAccountsAndHowToAnswer(t *testing.T) {
	err := Check(topic("Kais", forged.post(1, "gm1"), "GM", honest.post(1, "gm1"), "GM", honest.post(2, "gm2")), nil).Err()
	for _, want := range []string{"“Kais” (replies: 1, the first in post 1)", "“GM” (replies: 2, the first in post 2)", "--gm"} {
		if got := msg.Explain(err).EN; !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestAHashInAPostOfItsOwnLeadsOnlyToWhoeverShowsItsKey(t *testing.T) {
	anew := render.Commitment(game.Commitment{Round: 3, Hash: honest.key(3).Hash()}, msg.EN)
	report := Check(topic("GM", honest.commitment(), "GM", honest.post(1, "gm1"), "GM", anew, "Kais", anew, "Bot", honest.post(3, "gm2")), nil)
	if got := strings.Join(report.GMs, " "); got != "GM Bot" || report.Count(Verified) != 2 {
		t.Errorf("the GMs are %s: %s", got, brief(report))
	}
}
