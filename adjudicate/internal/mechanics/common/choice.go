package common

import (
	"slices"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

const mostOptions = 12

var (
	optionsKey = idle.Regexp(`(?i)^(?:варианты|options)\s*:`)
	orWord     = idle.Regexp(`(?i)\s+(?:или|or)\s+`)
)

// giveChoice puts a question to the actor. Its options follow it a piece each, or as one list.
func giveChoice(a *rules.Act) error {
	pieces := phrase.Pieces(afterMove(a))
	if len(pieces) == 1 { // «Куда бежать? К мосту или в лес»
		pieces = phrase.Pieces(strings.Replace(pieces[0], "?", "?;", 1))
	}
	var written []string
	if len(pieces) > 1 {
		pieces[1] = optionsKey().ReplaceAllString(pieces[1], "")
		written = phrase.Pieces(strings.Join(pieces[1:], ";"))
	}
	if len(written) == 1 {
		written = phrase.SplitList(orWord().ReplaceAllString(strings.TrimSuffix(written[0], "?"), ","))
	}
	var options []game.Option
	for i, name := range written {
		if !slices.ContainsFunc(written[:i], func(earlier string) bool { return words.Key(earlier) == words.Key(name) }) {
			options = append(options, game.Option{Named: game.Named{ID: "option-" + strconv.Itoa(i+1), Name: msg.Raw(name)}})
		}
	}
	if len(options) < 2 || len(options) > mostOptions {
		return a.RefuseWith("bad-clause", msg.T("npcs.bad-choice", "most", mostOptions), nil)
	}
	a.Choose(game.Choice{Kind: "question", Actor: a.Actor.Name, Prompt: msg.Raw(pieces[0]), Options: options, Picks: 1})
	return nil
}
