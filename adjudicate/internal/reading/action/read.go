// Package action reads the words of a tag as a move with its clauses, or as the answer to a
// choice. It rolls nothing and changes nothing.
//
// A tag is cut into parts at its punctuation. The move is the best of those that it mentions. A part is then
// read as a clause if it is exactly one, and otherwise word by word. Every word ends up understood,
// description or left over.
package action

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

const (
	maxClauses = 100
	// maxWords is how many words of a part are searched for what they mean.
	maxWords = 200
)

// Action is an action tag as it has been read.
type Action struct {
	Move *rulebook.Move
	// Actor is nil for a move made for nobody.
	Actor *game.Actor
	// Said is the tag's description of the deed.
	Said string
	Clauses
	// Wishes are the options that the writer wants, best first.
	Wishes []string
	// Doubts are the guesses that the reading rests on, and the words that it left over.
	Doubts []game.Problem
	Spans  []game.Span
}

// reader gathers an Action from a tag's words.
type reader struct {
	Words
	Clauses
	*text
	doubts []game.Problem

	// verb is the mention that gave the move, verbs are all that agree with it, and rival is the best that does not.
	verb  mention
	verbs []mention
	rival *mention
	// guessed is set for the general move, taken for want of any other.
	guessed bool
	// loose are the signs whose part in the deed can be told only from the whole tag.
	loose []sign
	// likely are the deeds, and other is the one, that the post around some prose points to.
	likely []string
	other  *game.Actor
	// The indexes of names are made when they are first needed.
	carriedIndex *words.Index[string]
	bareIndex    map[*rulebook.Clause]*words.Index[string]
}

// Read finds the move in a tag and reads its clauses. Its error is a Refusal.
func Read(tag Words) (Action, error) {
	r := reader{Words: tag, text: cut(tag.Text)}
	if err := r.read(); err != nil {
		return Action{}, err
	}
	read := Action{Move: r.Move, Actor: r.Actor, Said: r.Said, Clauses: r.Clauses, Doubts: r.doubts, Spans: r.spans()}
	if wanted := r.All("choose"); wanted != nil {
		wishes := r.wishList()
		for _, g := range wanted {
			wishes.add(g.Text)
		}
		read.Wishes = wishes.ranked
	}
	return read, nil
}

func (r *reader) read() error {
	if len(r.parts) == 0 {
		return r.Refuse("empty-tag", msg.T("rules.empty"), nil)
	}
	if len(r.parts) > 3*maxClauses || r.parts[len(r.parts)-1].piece >= maxClauses {
		return r.tooManyClauses()
	}
	for _, step := range []func() error{r.readMove, r.admit, r.readParts, r.placeSigns} {
		if err := step(); err != nil {
			return err
		}
	}
	r.Said = r.description()
	if err := r.account(); err != nil {
		return err
	}
	// Clauses that were not understood must not stand in the reply for a move that the tag names.
	if r.verb.named && r.Move.ID != r.Book.DefaultMove && r.Move.ID != r.Book.GeneralMove && r.tellsOnlyLeftOver() {
		r.Said = ""
	}
	for _, id := range r.Move.Needs {
		if !r.Has(id) {
			return r.Missing(id)
		}
	}
	return nil
}

func (r *reader) readParts() error {
	for _, m := range r.verbs {
		for i := m.from; i < m.to && m.named; i++ {
			if !r.tokens[i].IsNumber() || m.to-m.from < 3 {
				r.uses[i] = game.Understood
			}
		}
	}
	r.passOverPastedRolls()
	for at := 0; at < len(r.parts); at++ {
		last, err := r.readPart(at)
		if err != nil {
			return err
		}
		at = last
	}
	return nil
}

// readPart reads a part, with any after it that belong to it, and returns the last that it took.
func (r *reader) readPart(at int) (last int, err error) {
	p := &r.parts[at]
	if r.isExplained(*p, nil) && p.first < p.end && r.uses[p.first] != "" {
		return at, nil // the move's name, or the end of a sign
	}
	if last, read, err := r.readClause(at); read || err != nil {
		r.mark(p.first, r.parts[last].end, game.Understood)
		return last, err
	}
	if r.Move.Common {
		return r.readRest(at), nil
	}
	if at > 0 && r.heads(at) && r.isOnlyFlags(at) && r.isOnlyFlags(at+1) {
		return at, nil // «погода: дождь»
	}
	signs := r.signsIn(at)
	if !r.isExplained(*p, signs) {
		if last, read := r.readModifier(at); read {
			return last, nil
		}
		if err := r.refuseBadClause(at, signs); err != nil {
			return at, err
		}
		p.told = !r.isHeading(at)
	}
	p.told = p.told || r.tellsOfDeed(at)
	for _, s := range signs {
		r.take(s)
	}
	return at, nil
}

// tellsOfDeed is true of a part that has the move in it among other words.
func (r *reader) tellsOfDeed(at int) bool {
	p := r.parts[at]
	return r.verb.move != nil && r.verb.part == at && r.verb.from < r.verb.to && (!r.verb.named || r.verb.to-r.verb.from < p.end-p.first)
}

// isHeading is true of a few words that only introduce a clause: «Штрафы: …», «по кому — …».
func (r *reader) isHeading(at int) bool {
	const longest = 3
	p := r.parts[at]
	isFollowed := r.heads(at) || at < r.lastOfPiece(at) && r.parts[at+1].opener == "—" && p.opener == "" && at > 0
	return isFollowed && p.end-p.first <= longest && (at > 0 || r.cueAt(p.first, rulebook.HeadingCue)) && !r.tellsOfDeed(at)
}

// description returns what the tag tells of the deed: of each piece, from the first part that does to the last.
func (r *reader) description() string {
	var pieces []string
	for at := 0; at < len(r.parts); at = r.lastOfPiece(at) + 1 {
		first, last := -1, -1
		for i := at; i <= r.lastOfPiece(at); i++ {
			if r.parts[i].told {
				last = i
				if first < 0 {
					first = i
				}
			}
		}
		if first >= 0 {
			pieces = append(pieces, r.written(first, last))
		}
	}
	return strings.Join(pieces, "; ")
}

func (r *reader) tellsOnlyLeftOver() bool {
	return !slices.ContainsFunc(r.parts, func(p part) bool {
		return p.told && slices.ContainsFunc(r.uses[p.first:p.end], func(use game.Use) bool { return use != game.LeftOver })
	})
}

func (r *reader) doubt(code string, text msg.Text, suggestion *game.Reading) {
	r.doubts = append(r.doubts, r.Problem(code, text, suggestion))
}
