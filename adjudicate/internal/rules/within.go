package rules

import (
	"regexp"
	"slices"

	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// mention is a move's name inside a description.
type mention struct {
	move   *Move
	length int
	// aside is set after a preposition, where the name is a circumstance: "стреляю из укрытия".
	aside bool
}

var circumstantial = []string{"в", "из", "за", "in", "from", "behind"}

// innerNumber is an amount that parts a move's name: "получает 3 урона".
var innerNumber = regexp.MustCompile(`\s\d+[\s\p{Pd}]`)

// moveWithin finds the moves with the longest name inside a description, and
// doubts them if it names another move too.
func (a *Act) moveWithin(text string) (longest []*Move) {
	all := a.mentions(sentenceOf(text))
	if all == nil {
		all = a.mentions(sentenceOf(innerNumber.ReplaceAllString(text, " ")))
	}
	all = unless(all, func(m mention) bool {
		return slices.ContainsFunc(all, func(other mention) bool { return slices.Contains(m.move.Yields, other.move.ID) })
	})
	all = unless(all, func(m mention) bool { return m.aside })
	for _, m := range all {
		switch {
		case slices.Contains(longest, m.move):
		case m.length == all[0].length:
			longest = append(longest, m.move)
		default:
			doubt := msg.T("rules.other-move", "taken", longest[0].Label(), "other", m.move.Label())
			a.Doubt("ambiguous-move", doubt, a.Reword(text, m.move.Label().In(a.Lang())))
			return longest
		}
	}
	return longest
}

// unless drops the weak mentions, if that leaves any.
func unless(all []mention, weak func(mention) bool) []mention {
	if kept := slices.DeleteFunc(slices.Clone(all), weak); len(kept) > 0 {
		return kept
	}
	return all
}

// mentions lists the moves that a sentence names and does not deny, longest names first.
func (a *Act) mentions(s sentence) (all []mention) {
	taken := make([]bool, len(s.spans))
	for length := min(a.Book.names.longest, len(s.spans)); length > 0; length-- {
		for i := 0; i+length <= len(s.spans); i++ {
			if slices.Contains(taken[i:i+length], true) {
				continue
			}
			for _, move := range a.open(a.Book.names.moves.FindWhole(s.phrase(i, length))) {
				copy(taken[i:], slices.Repeat([]bool{true}, length))
				if !s.isAmong(i-1, negations) && (a.Author.GM || !move.GM) {
					all = append(all, mention{move, length, s.isAmong(i-1, circumstantial)})
				}
			}
		}
	}
	return all
}

// unknownMove refuses a tag that names no move, and suggests one that it misspells or hints at.
func (a *Act) unknownMove(head string) error {
	near := a.Book.names.moves.Nearest(head)
	suggestion := a.Reword(head, near)
	if move := a.hintedAt(sentenceOf(head)); near == "" && move != nil {
		near = move.Label().In(a.Lang())
		suggestion = a.Reword(head, near+": "+head)
	}
	return a.RefuseWith("unknown-move", Hint(msg.T("rules.unknown-move", "move", Short(head)), near), suggestion)
}

func (a *Act) hintedAt(s sentence) *Move {
	for at := range s.spans {
		for i := range a.Book.Moves {
			if move := &a.Book.Moves[i]; move.isHint(s.phrase(at, 1)) && move.OpenTo(a.Actor) && !s.isAmong(at-1, negations) {
				return move
			}
		}
	}
	return nil
}

func (m *Move) isHint(word string) bool {
	return slices.ContainsFunc(m.Hints, func(hint string) bool { return words.Same(hint, word) })
}
