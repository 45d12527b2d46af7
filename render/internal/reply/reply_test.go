package reply

import (
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/sample"
	"arbiter/render/internal/markup"
)

func TestReplyVariants(t *testing.T) {
	for name, c := range map[string]struct {
		change       func(*game.Reply)
		want, absent string
	}{
		"an open draft": {func(r *game.Reply) { r.Proof.Key = "" }, "ключ 3 появится после утверждения", "ключ 3:"},
		"no dice line":  {func(r *game.Reply) { r.Proof = nil }, "‹кубики мастера›", "p101.1"},
		"renamed tags":  {func(r *game.Reply) { r.Tags = game.TagNames{game.ChooseTag: {"беру"}} }, "[беру=Кайс]", "[выбор"},
		"a choice made": {func(r *game.Reply) {
			choice := &r.Verdict.Rulings[2].Choices[0]
			choice.Pending, choice.Chosen = false, []string{"hurt", "hold"}
		}, "Чего вы добились: ранить; удержать", "напугать"},
		"a choice made later in the round": {func(r *game.Reply) {
			r.Verdict.Rulings[3].Effects = []game.Effect{{Kind: game.ChoiceEffect, Key: "p102.1/seize", Delta: -1}}
		}, "Противники", "выберите"},
		"changes that cancel out": {func(r *game.Reply) { r.Verdict.Rulings[3].Effects = []game.Effect{sample.Wounds("Кайс", 4, 1)} }, "**Кайс**: сектор", "здоровье 5"},
		"odds past the budget":    {func(r *game.Reply) { r.Verdict.Rulings[2].NoOdds = true }, "слишком сложны", "17%"},
		"mere bookkeeping":        {func(r *game.Reply) { r.Verdict.Rulings[2].Quiet = true }, "Фонарь гаснет", "ахватить силой"},
		"a face to reach":         {func(r *game.Reply) { r.Verdict.Rulings[2].Terms[1].Working = "2+" }, "нож 2+", "2+ ="},
	} {
		reply := sample.Reply(msg.RU)
		c.change(&reply)
		if got := Markdown(reply, markup.Dialect{}); !strings.Contains(got, c.want) || strings.Contains(got, c.absent) {
			t.Errorf("%s: want %q and no %q in\n%s", name, c.want, c.absent, got)
		}
	}
}

func TestOddsAreNeverRoundedToCertainty(t *testing.T) {
	for p, want := range map[float64]string{1e-7: "≤0,1%", 0.004: "0,4%", 0.4167: "42%", 0.996: "99,6%", 0.99999: "≥99,9%", 1 - 1e-15: "100%"} {
		if got := percent(p, msg.RU); got != want {
			t.Errorf("%v: got %s, want %s", p, got, want)
		}
	}
}

func TestAnAccountGetsNoPrivateMessageOfItsNamesake(t *testing.T) {
	r := game.Reply{Lang: msg.RU, Verdict: game.Verdict{Rulings: []game.Ruling{
		{Actor: "Варнский", Post: "1", Private: true, Flags: []string{game.ByAccount}},
		{Actor: "Варнский", Post: "2", Private: true, Said: "тайна"},
	}}}
	got := PrivateMessages(r, markup.Dialect{})
	if len(got) != 2 || got[0].Actor != "Аккаунт «Варнский»" || strings.Contains(got[0].Markdown, "тайна") || got[1].Post != "2" {
		t.Errorf("got %+v", got)
	}
}
