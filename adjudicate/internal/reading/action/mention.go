package action

import (
	"regexp"
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
)

// mention is a move's name inside a description.
type mention struct {
	move   *rulebook.Move
	length int
	// aside is set after a preposition, where the name is a circumstance: "стреляю из укрытия".
	aside bool
}

var circumstantial = []string{"в", "из", "за", "in", "from", "behind"}

// innerNumber is an amount that parts a move's name: "получает 3 урона".
var innerNumber = regexp.MustCompile(`\s\d+[\s\p{Pd}]`)

// moveWithin finds the moves with the longest name inside a description, and
// doubts them if it names another move too.
func (r *reader) moveWithin(text string) (longest []*rulebook.Move) {
	all := r.mentions(phrase.SentenceOf(text))
	if all == nil {
		all = r.mentions(phrase.SentenceOf(innerNumber.ReplaceAllString(text, " ")))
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
			r.doubt("ambiguous-move", doubt, r.Reword(text, m.move.Label().In(r.Lang())))
			return longest
		}
	}
	return longest
}

// unless drops the weak mentions, but keeps them all if every one is weak.
func unless(all []mention, weak func(mention) bool) []mention {
	if kept := slices.DeleteFunc(slices.Clone(all), weak); len(kept) > 0 {
		return kept
	}
	return all
}

// mentions lists the moves that a sentence names and does not deny, longest names first.
func (r *reader) mentions(s phrase.Sentence) (all []mention) {
	taken := make([]bool, len(s.Spans))
	for length := min(r.Book.Names.Longest, len(s.Spans)); length > 0; length-- {
		for i := 0; i+length <= len(s.Spans); i++ {
			if slices.Contains(taken[i:i+length], true) {
				continue
			}
			for _, move := range r.open(r.Book.Names.Moves.FindWhole(s.Phrase(i, length))) {
				copy(taken[i:], slices.Repeat([]bool{true}, length))
				if !s.IsAmong(i-1, phrase.Negations) && (r.Author.GM || !move.GM) {
					all = append(all, mention{move, length, s.IsAmong(i-1, circumstantial)})
				}
			}
		}
	}
	return all
}

// unknownMove refuses a tag that names no move, and suggests one that it misspells or hints at.
func (r *reader) unknownMove(head string) error {
	near := r.Book.Names.Moves.Nearest(head)
	suggestion := r.Reword(head, near)
	if move := r.hintedAt(phrase.SentenceOf(head)); near == "" && move != nil {
		near = move.Label().In(r.Lang())
		suggestion = r.Reword(head, near+": "+head)
	}
	return r.Refuse("unknown-move", phrase.Hint(msg.T("rules.unknown-move", "move", phrase.Short(head)), near), suggestion)
}

func (r *reader) hintedAt(s phrase.Sentence) *rulebook.Move {
	for at := range s.Spans {
		for i := range r.Book.Moves {
			if move := &r.Book.Moves[i]; move.IsHint(s.Phrase(at, 1)) && move.OpenTo(r.Actor) && !s.IsAmong(at-1, phrase.Negations) {
				return move
			}
		}
	}
	return nil
}
