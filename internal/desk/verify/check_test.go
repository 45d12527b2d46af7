package verify

import (
	"strings"
	"testing"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
)

const act = "[действие]стреляю[/действие]"

func TestTopics(t *testing.T) {
	open, first, second := honest.commitment(), honest.post(1, "p2.1"), honest.post(2, "p4.1")
	const twoRounds = "k1:verified k2:verified | verified | verified "

	undone := honest.reply(2, "p2.2")
	undone.Verdict.Rulings = append(undone.Verdict.Rulings, honest.ruling(1, "p2.1", false))
	undone.Proof.Earlier = map[int]dice.Key{1: honest.key(1)}

	others := honest.reply(1)
	others.Verdict.Rulings = []game.Ruling{{Actor: "Кайс", Rolls: []dice.Roll{
		{Label: "p2.1/roll", Sides: 6, Faces: []int{6}, By: dice.ByGM}, {Label: "p2.1/harm", Sides: 6, Faces: []int{6}, By: dice.ByForum},
	}}}

	draft := honest.reply(2, "p2.1")
	draft.Proof.Key, draft.Proof.Earlier = "", undone.Proof.Earlier

	secret := honest.reply(1)
	secret.Verdict.Rulings = []game.Ruling{honest.ruling(1, "p2.1", true)}
	whisper := render.BBCode(render.PrivateMessages(secret, phpbb)[0].Markdown, phpbb)
	closing := render.Reveal(game.Reveal{Keys: map[int]dice.Key{1: honest.key(1)}, Private: dice.PrivateKey(honest)}, msg.EN)

	for name, c := range map[string]struct {
		topic Topic
		want  string
	}{
		"two honest rounds":          {topic("GM", open, "Kais", act, "GM", first, "Kais", act, "GM", second), twoRounds + "true"},
		"no opening hash":            {topic("GM", "Начали", "Kais", act, "GM", first), "k1:no-hash | verified before-hash true"},
		"hash after the declaration": {topic("GM", "Начали", "Kais", act, "GM", open, "GM", first), "k1:verified | verified before-hash true"},
		"hash after the key":         {topic("GM", "Начали", "Kais", act, "GM", first, "GM", open), "k1:no-hash | verified before-hash true"},
		"hash only in a quote":       {topic("GM", "[quote]"+open+"[/quote]", "Kais", act, "GM", first), "k1:no-hash | verified before-hash true"},
		"another key with its dice":  {topic("GM", open, "Kais", act, "GM", forged.post(1, "p2.1")), "k1:mismatch | verified false"},
		"a pick among two hashes":    {topic("GM", open+forged.commitment(), "Kais", act, "GM", first), "k1:mismatch | verified false"},
		"a skipped key":              {topic("GM", open, "Kais", act, "GM", honest.post(3, "p2.1")), "k1:skipped k3:no-hash | verified before-hash true"},
		"an undo":                    {topic("GM", open, "Kais", act, "GM", first, "GM", bbcode(undone)), "k1:verified k2:verified | verified | verified before-hash | verified true"},
		"a spent key used again":     {topic("GM", open, "Kais", act, "GM", first, "Kais", act, "GM", honest.post(1, "p4.1")), "k1:verified | verified | verified after-key true"},
		"merged replies":             {topic("GM", open, "Kais", act, "GM", first+"[hr]"+honest.post(2, "gm1")), twoRounds + "true"},
		"other people's dice":        {topic("GM", open, "Kais", act, "GM", bbcode(others)), "k1:verified | gm-dice | forum-dice true"},
		"a draft":                    {topic("GM", bbcode(draft)), "k1:no-hash | no-key true"},
		"a private roll, still open": {topic("GM", open, "Kais", act, "GM", whisper), "| no-key true"},
		"a private roll, closed":     {topic("GM", open, "Kais", act, "GM", whisper, "GM", closing), "k0:verified k1:verified | verified true"},
		"a label taken off":          {topic("GM", open, "Kais", act, "GM", strings.Replace(first, "‹p2.1/roll›", "", 1)), "k1:verified | no-label true"},
		"a face struck out":          {topic("GM", open, "Kais", act, "GM", strings.Replace(first, "3d20: ", "3d20: 20, ", 1)), "k1:verified | mismatch false"},

		"a player quotes a changed reply": {topic("GM", open, "Kais", act, "GM", first, "Kais", "[quote]"+forged.post(1, "p2.1")+"[/quote]"), "k1:verified | verified true"},
		"a player's hash spoils nothing":  {topic("GM", open, "Kais", forged.commitment(), "GM", first), "k1:verified | verified !2 true"},
		"a player's hash fakes nothing":   {topic("GM", "Начали", "Kais", open, "GM", first), "k1:no-hash | verified before-hash !2 true"},
		"a player who opened the topic":   {topic("Kais", forged.commitment(), "Kais", act, "GM", first), "k1:no-hash | verified before-hash !1 true"},
		"a player's whole forged game":    {topic("GM", open, "Kais", forged.post(1, "p2.1"), "GM", first, "Kais", forged.post(2, "p2.1")), "k1:verified | verified !2 !4 true"},
		"a player's copy with new faces":  {topic("GM", open, "Kais", strings.Replace(first, "3d20", "3d12", 1), "GM", first), "k1:verified | verified !2 true"},

		"a second GM goes on":        {topic("GM", open, "Kais", act, "GM", first, "Kais", act, "Other", second), twoRounds + "true"},
		"a second GM began":          {topic("Kais", "Начали", "Other", open, "Other", first, "GM", honest.post(2), "GM", honest.post(3)), "k1:verified k2:verified k3:verified | verified true"},
		"an account that only posts": {topic("GM", open, "Kais", act, "Bot", first, "Kais", act, "Bot", second, "Kais", second), twoRounds + "!6 true"},
	} {
		if got := brief(Check(c.topic, nil)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAGuestUnderTheGMsNameIsIgnored(t *testing.T) {
	posts := topic("GM", honest.commitment(), "GM", forged.post(1, "gm1"), "GM", honest.post(1, "gm1"))
	posts.Posts[1].AuthorID = ""
	for _, gms := range [][]string{nil, {"gm"}} {
		if got := brief(Check(posts, gms)); got != "k1:verified | verified !2 true" {
			t.Errorf("with GMs %v: %s", gms, got)
		}
	}
}

func TestNamedGMsSettleWhoWritesReplies(t *testing.T) {
	posts := topic("Kais", forged.post(1, "gm1"), "GM", honest.post(1, "gm1"))
	if got := Check(posts, []string{"GM"}); len(got.GMs) != 1 || got.GMs[0] != "GM" || got.Keys[0].Key != honest.key(1) {
		t.Errorf("got %+v", got)
	}
}

func TestAKeyEditedIntoAnOldPostMakesNoGM(t *testing.T) {
	reply := honest.post(1, "p2.1")
	posts := topic("GM", honest.commitment(), "Kais", strings.Replace(reply, "3d20", "3d12", 1), "Bot", reply)
	posts.Posts[1].Edited = true
	if got := brief(Check(posts, nil)); got != "k1:verified | verified !2 true" {
		t.Error(got)
	}
}

func TestALaterPageHasNoStarter(t *testing.T) {
	posts := topic("Kais", forged.post(5, "gm1"), "GM", honest.post(5, "gm1"), "GM", honest.post(6, "gm2"))
	posts.FromStart = false
	if got := brief(Check(posts, nil)); got != "k5:no-hash k6:verified | verified before-hash | verified !1 true" {
		t.Error(got)
	}
}

func TestEveryFindingHasWords(t *testing.T) {
	report := Report{Ignored: []Ignored{{"1", "Kais"}}, GMs: []string{"GM"}}
	for _, s := range []Status{Verified, Mismatch, NoKey, NoLabel, GMDice, ForumDice} {
		report.Rolls = append(report.Rolls, Roll{Status: s, Post: "1", Faces: []int{1}, BeforeHash: true, AfterKey: true}, Roll{Status: s})
	}
	for _, s := range []Status{Verified, Mismatch, NoHash, Skipped} {
		report.Keys = append(report.Keys, Key{Status: s, HashPost: "1", HashEdited: true}, Key{Status: s, Private: true})
	}
	if text := report.Text(); strings.Contains(text.RU+text.EN, "verify.") || strings.Contains(text.RU+text.EN, "{") {
		t.Error(text)
	}
}
