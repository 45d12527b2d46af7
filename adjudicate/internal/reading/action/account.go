package action

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// account settles each word that nothing has claimed, and doubts those that might have mattered.
func (r *reader) account() error {
	for _, m := range r.verbs {
		for i := m.from; i < m.to; i++ {
			if r.uses[i] == "" || r.uses[i] == game.Description {
				r.uses[i] = game.Understood
			}
		}
	}
	for at := range r.parts {
		if err := r.accountFor(at); err != nil {
			return err
		}
	}
	if !r.Move.Loose && !r.Move.Common {
		if err := r.doubtSpelling(); err != nil {
			return err
		}
	}
	if r.rival == nil {
		r.rival = r.calledShot()
	}
	if r.rival != nil {
		name := r.rival.move.Label()
		text := msg.T("rules.other-move", "taken", r.Move.Label(), "other", name)
		r.doubt("ambiguous-move", text, r.Reword(r.Text, name.In(r.Lang())+": "+r.Text))
	}
	// A stat tells of the general move as surely as its name, where that move rolls whichever stat is named.
	byStat := len(r.Stats) > 0 && slices.Contains(r.Move.Stats, "*")
	if r.guessed && len(r.Given) == 0 && !byStat || r.Move.Unsure && !r.verb.named {
		r.doubt("guessed-move", msg.T("rules.guessed-move", "move", r.Move.Label()), r.Reword(r.Text, r.Move.Label().In(r.Lang())+": "+r.Text))
	}
	return nil
}

func (r *reader) accountFor(at int) error {
	p, written := r.parts[at], r.written(at, at)
	if r.Move.Loose {
		return nil
	}
	if p.told && at > 0 && r.isWholePiece(at) && r.isSlip(written) {
		return Refusal{r.unknown(written, r.bareNames()...)}
	}
	isUsed := slices.ContainsFunc(r.uses[p.first:p.end], func(use game.Use) bool { return use == game.Understood || use == game.LeftOver })
	if p.told && !isUsed && r.isMeantAsClause(at) {
		r.mark(p.first, p.end, game.LeftOver)
		r.doubts = append(r.doubts, r.unknown(written, r.bareNames()...))
		return nil
	}
	for i := p.first; i < p.end; i++ {
		deniesDeed := isUsed && r.is(i, words.Negation) && r.mayDenyWhatCounts(p, i)
		isClaim := r.cueAt(i, rulebook.ClaimCue) && !r.denied(p, i) || r.putsTargetBehind(p, i)
		if r.uses[i] == "" && (r.isFigure(i) || r.is(i, words.Condition) || deniesDeed || isClaim) {
			r.uses[i] = game.LeftOver
		}
	}
	for from := p.first; from < p.end; from++ {
		if r.uses[from] == game.LeftOver {
			to := from
			for to < p.end && r.uses[to] == game.LeftOver {
				to++
			}
			r.doubtLeftOver(at, from, to)
			from = to
		}
	}
	return nil
}

// mayDenyWhatCounts is true of a negation that ends a part, or stands just before something that was counted.
func (r *reader) mayDenyWhatCounts(p part, negation int) bool {
	const reach = 3
	isHeeded := slices.ContainsFunc(r.loose, func(s sign) bool { return s.from > negation && s.from < p.end && r.isSetAside(s) })
	return !isHeeded && (negation == p.end-1 || slices.Contains(r.uses[negation:min(negation+reach, p.end)], game.Understood))
}

// isSlip is true of a clause that is misspelt, or another move's. It is refused, since one click mends it.
func (r *reader) isSlip(written string) bool {
	return r.mend(written, r.bareNames()) != "" || r.Book.Names.Clauses.FindWhole(keyIn(written)) != nil
}

// isMeantAsClause tells a part that failed to be a clause from more of the description.
func (r *reader) isMeantAsClause(at int) bool {
	const longestSlip = 4
	p := r.parts[at]
	opensWithVerb := p.first < p.end && words.EndsIn(r.tokens[p.first].Text, "ть", "ти", "чь", "ться") || r.deeds(at) != nil
	switch {
	case at == 0, p.piece == 0 && r.verb.part > at:
		return false
	case p.end-p.first <= longestSlip && r.mend(r.written(at, at), r.bareNames()) != "":
		return true
	}
	return p.piece > 0 && !opensWithVerb && r.verb.part <= at && p.end-p.first <= 2*longestSlip
}

// bareNames lists what a part may be by itself, besides the names of clauses.
func (r *reader) bareNames() (names []string) {
	for i := range r.Book.Clauses {
		if c := &r.Book.Clauses[i]; c.Bare.OnSheet != nil && r.Move.Takes(c) && r.Actor != nil {
			names = append(names, c.Bare.OnSheet(r.Actor)...)
		}
	}
	return names
}

func (r *reader) doubtLeftOver(at, from, to int) {
	const most = 5
	written, key := r.words(from, to), "rules.left-over"
	var suggestion *game.Reading
	i := slices.IndexFunc(r.loose, func(s sign) bool { return s.from == from })
	switch {
	case i >= 0 && (r.loose[i].about != nil || r.loose[i].Clause == nil):
		key = "rules.left-name"
	case i >= 0 && at > 0 && r.isWholePiece(at) && r.parts[at].end-r.parts[at].first <= to-from+1:
		key, suggestion = "rules.left-circumstance", r.Reword(r.written(at, at), written)
	case i >= 0:
		key, suggestion = "rules.left-circumstance", r.Reword(r.Text, phrase.Trim(r.Text)+"; "+written)
	case r.is(from, words.Condition):
		key, written = "rules.left-condition", r.words(from, r.parts[at].end)
	case r.is(from, words.Negation):
		key, written = "rules.left-negation", r.words(from, min(to+2, r.parts[at].end))
	case r.cueAt(from, rulebook.ClaimCue):
		key = "rules.left-claim"
	case r.putsTargetBehind(r.parts[at], from):
		key, written = "rules.left-cover", r.words(from, min(from+3, r.parts[at].end))
	case !r.isFigure(from):
		key, written = "rules.left-circumstance", r.written(at, at)
	default:
		written = r.words(max(from-1, r.parts[at].first), min(to+1, r.parts[at].end))
	}
	if len(r.doubts) < most {
		r.doubt("left-over", msg.T(key, "words", phrase.Short(written)), suggestion)
	}
}

// spans joins neighbouring words of one use. A tag that is all understood has none.
func (r *reader) spans() (spans []game.Span) {
	isPlain := true
	for _, p := range r.parts {
		for i := p.first; i < p.end; i++ {
			use := r.uses[i]
			if use == "" && p.told {
				use = game.Description
			} else if use == "" {
				use = game.Understood
			}
			isPlain = isPlain && use == game.Understood && !p.told
			if last := len(spans) - 1; last >= 0 && spans[last].Use == use && i > p.first {
				spans[last].To = r.tokens[i].End
			} else {
				spans = append(spans, game.Span{From: r.tokens[i].Start, To: r.tokens[i].End, Use: use})
			}
		}
	}
	if isPlain {
		return nil
	}
	return spans
}
