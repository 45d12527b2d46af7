package verify

import (
	"fmt"
	"strconv"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/render"
)

// episode writes what a GM with the given seed would post.
type episode []byte

var (
	honest = episode("the GM's seed")
	forged = episode("a player's seed")
	phpbb  = render.DialectOf("phpbb")
)

func (e episode) key(round int) dice.Key { return dice.RoundKey(e, round) }

func (e episode) commitment() string {
	return render.Commitment(game.Commitment{Round: 1, Hash: e.key(1).Hash(), PrivateHash: dice.PrivateKey(e).Hash()}, msg.RU)
}

func (e episode) ruling(round int, source string, private bool) game.Ruling {
	table := dice.Table{Round: round, Key: e.key(round), PrivateKey: dice.PrivateKey(e)}
	cup := table.Cup(source, private)
	cup.Roll("roll", 3, 20)
	return game.Ruling{Source: source, Actor: "Кайс", Rolls: cup.Rolls(), Private: private}
}

func (e episode) reply(round int, sources ...string) game.Reply {
	reply := game.Reply{
		Lang: msg.RU, Round: round, Mark: fmt.Sprintf("%.4s%04d", e.key(1), round),
		Proof: &game.Proof{Round: round, Key: e.key(round), NextHash: e.key(round + 1).Hash()},
	}
	for _, source := range sources {
		reply.Verdict.Rulings = append(reply.Verdict.Rulings, e.ruling(round, source, false))
	}
	return reply
}

func (e episode) post(round int, sources ...string) string { return bbcode(e.reply(round, sources...)) }

func bbcode(reply game.Reply) string { return render.BBCode(render.Markdown(reply, phpbb), phpbb) }

// topic takes pairs of an author and BBCode, and numbers the posts from 1.
func topic(pairs ...string) Topic {
	t := Topic{FromStart: true}
	for i := 0; i < len(pairs); i += 2 {
		t.Posts = append(t.Posts, post.Post{
			ID: strconv.Itoa(i/2 + 1), Author: pairs[i], AuthorID: "id of " + pairs[i], Body: post.FromBBCode(pairs[i+1]),
		})
	}
	return t
}

// brief puts a report's findings on one line: keys, rolls, ignored posts.
func brief(r Report) string {
	line := ""
	for _, k := range r.Keys {
		line += fmt.Sprintf("k%d:%s ", k.Round, k.Status)
	}
	for _, roll := range r.Rolls {
		line += "| " + string(roll.Status) + " "
		if roll.BeforeHash {
			line += "before-hash "
		}
		if roll.AfterKey {
			line += "after-key "
		}
	}
	for _, p := range r.Ignored {
		line += "!" + p.Post + " "
	}
	for _, rival := range r.Rivals {
		line += "?" + rival.Author + " "
	}
	return line + strconv.FormatBool(r.OK)
}
