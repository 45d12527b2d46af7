package verify

import (
	"os"
	"strconv"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"arbiter/adjudicate"
	"arbiter/ingest"
	"arbiter/internal/castfile"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/testkit/needs"
)

// Whatever a mechanic rolls in public must reach the reply in a form that checks.
func TestEveryRulebooksRollsVerify(t *testing.T) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	read := func(name string) []byte {
		data, err := os.ReadFile(needs.Cases(t, name)[0])
		check(err)
		return data
	}
	for _, name := range []string{"percent", "tau", "d20", "hulk", "wargame"} {
		var file struct {
			Rules string
			Case  []struct{ Name, Post string }
		}
		check(toml.Unmarshal(read(name+".toml"), &file))
		book, err := adjudicate.Builtin(file.Rules)
		check(err)
		cast, err := castfile.Parse(name, read(name+".cast.toml"))
		check(err)
		for _, c := range file.Case {
			round := game.Round{State: game.State{Cast: book.Prepare(cast)}, Dice: &dice.Table{Round: 1, Key: honest.key(1)}}
			for i, tag := range ingest.Tags(post.FromBBCode(c.Post), nil) {
				round.Declarations = append(round.Declarations, game.Declaration{Tag: tag, Source: "gm" + strconv.Itoa(i), Author: game.Author{GM: true}})
			}
			reply := honest.reply(1)
			reply.Verdict, err = book.Rule(round)
			check(err)
			public := 0
			for _, roll := range reply.Verdict.Rolls() {
				if !roll.Private {
					public++
				}
			}
			if got := Check(ReadText(bbcode(reply)), nil); got.Count(Verified) != public || len(got.Rolls) != public {
				t.Errorf("%s, %s: %d public rolls, but %s", name, c.Name, public, brief(got))
			}
		}
	}
}
