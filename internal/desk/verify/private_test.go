package verify

import (
	"strings"
	"testing"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
)

// renewed stands for the private key that an episode gets when it is reopened.
var renewed = episode("a second private seed")

func (e episode) whisper(source string) string {
	reply := game.Reply{Lang: msg.RU, Proof: &game.Proof{Round: 1}}
	reply.Verdict.Rulings = []game.Ruling{e.ruling(1, source, true)}
	return render.BBCode(render.PrivateMessages(reply, phpbb)[0].Markdown, phpbb)
}

// closing reveals the episode's private key, and repeats the first round's.
func (e episode) closing() string {
	return render.Reveal(game.Reveal{Keys: map[int]dice.Key{1: honest.key(1)}, Private: dice.PrivateKey(e)}, msg.RU)
}

func (e episode) reopening() string {
	return render.Commitment(game.Commitment{Round: 2, Hash: honest.key(2).Hash(), PrivateHash: dice.PrivateKey(e).Hash()}, msg.RU)
}

// told makes a topic of the GM's posts. "act" is a player's, and labels count posts from 1.
func told(posts ...string) Topic {
	var pairs []string
	for _, text := range posts {
		author := "GM"
		if text == act {
			author = "Kais"
		}
		pairs = append(pairs, author, text)
	}
	return topic(pairs...)
}

func TestAReopenedEpisode(t *testing.T) {
	open, first, closed := honest.commitment(), honest.post(1), honest.closing()
	again, second, closedAgain := renewed.reopening(), honest.post(2), renewed.closing()
	old := honest.whisper("p2.1")
	alter := func(roll string) string { return strings.Replace(roll, "3d20", "3d12", 1) }
	otherRoundKey := strings.Replace(closedAgain, string(honest.key(1)), string(forged.key(1)), 1)
	twoHashes := open + strings.Replace(open, dice.PrivateKey(honest).Hash(), dice.PrivateKey(forged).Hash(), 1)
	const (
		rounds = "k1:verified k2:verified "
		one    = "k0:verified " + rounds
		both   = "k0:verified " + one
	)
	for name, c := range map[string]struct {
		topic Topic
		want  string
	}{
		"closed twice": {
			told(open, act, first, old, closed, again, act, second, renewed.whisper("p7.1"), closedAgain),
			both + "| verified | verified true"},
		"still open": {
			told(open, act, first, old, closed, again, act, second, renewed.whisper("p7.1")), one + "| verified | no-key true"},
		"rolls pasted at the end": {
			told(open, act, first, closed, again, act, second, closedAgain, old, renewed.whisper("gm1")),
			both + "| verified | verified true"},
		"an action that waited through the closing": {
			told(open, act, first, closed, again, second, renewed.whisper("p2.1"), closedAgain), both + "| verified before-hash true"},
		"the first closing forgotten": {
			told(open, act, first, old, again, act, second, renewed.whisper("p6.1"), closedAgain),
			"k0:verified k0:skipped " + rounds + "| no-key | verified true"},
		"the first closing posted late": {
			told(open, act, first, old, again, act, second, renewed.whisper("p6.1"), closed, closedAgain),
			both + "| verified | verified true"},
		"the new commitment forgotten": {
			told(open, act, first, old, closed, act, second, renewed.whisper("p6.1"), closedAgain),
			"k0:verified k0:no-hash " + rounds + "| verified | verified before-hash true"},
		"forgotten, and still open": {
			told(open, act, first, closed, second, renewed.whisper("gm1")), one + "| no-key true"},
		"both forgotten, and the old key shown at last": {
			told(open, act, first, old, second, closed+closedAgain), "k0:verified k0:no-hash " + rounds + "| verified true"},

		"an old roll altered": {
			told(open, act, first, alter(old), closed, again, second), one + "| mismatch false"},
		"an old roll moved to the new key": {
			told(open, act, first, renewed.whisper("p2.1"), closed, again, second, closedAgain), both + "| mismatch false"},
		"a new roll altered": {
			told(open, act, first, again, act, second, alter(renewed.whisper("p5.1")), closedAgain),
			"k0:verified k0:skipped " + rounds + "| mismatch false"},
		"a new roll on the public key": {
			told(open, act, first, closed, again, act, second, honest.whisper("p6.1"), closedAgain), both + "| mismatch false"},
		"another first key": {
			told(open, act, first, forged.closing(), again, second, closedAgain), "k0:mismatch " + one + "false"},
		"another second key": {
			told(open, act, first, closed, again, second, forged.closing()), "k0:verified k0:mismatch " + rounds + "false"},
		"a round's key changed when repeated": {
			told(open, act, first, closed, again, second, otherRoundKey),
			"k0:verified k0:verified k1:verified k1:mismatch k2:verified false"},
		"a pick among two private hashes": {
			told(twoHashes, act, first, second, closed), "k0:mismatch k0:skipped " + rounds + "false"},
		"never reopened, a roll altered after the closing": {
			told(open, act, first, second, closed, alter(old)), one + "| mismatch false"},
	} {
		if got := brief(Check(c.topic, nil)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAReopenedEpisodesRecordIsCheckedByBothKeys(t *testing.T) {
	rolls := append(honest.ruling(1, "p2.1", true).Rolls, renewed.ruling(2, "p6.1", true).Rolls...)
	record := Record{
		Posts:   told(honest.commitment(), act, honest.post(1), honest.closing(), renewed.reopening(), act, honest.post(2)).Posts,
		Writers: []string{"GM"},
		Replies: []Reply{{Rolls: rolls, Proof: &game.Proof{}}},
		Keys:    game.Reveal{Private: dice.PrivateKey(renewed)},
	}
	if got := brief(CheckRecord(record)); !strings.HasSuffix(got, "| verified | verified true") {
		t.Error(got)
	}
	rolls[0].Faces[0] = rolls[0].Faces[0]%20 + 1
	if got := brief(CheckRecord(record)); !strings.HasSuffix(got, "| mismatch | verified false") {
		t.Error(got)
	}
}
