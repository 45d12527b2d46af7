package action

import (
	"slices"
	"strings"
	"unicode/utf8"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// isFigure is true of a number, and of one in words that is used as a figure: «штраф десять», «в двадцати метрах».
func (r *reader) isFigure(i int) bool {
	_, length := words.Numeral(r.tokens[i:])
	isDistance := length > 0 && r.takes("distance") && r.cueAt(i+length, rulebook.UnitCue)
	return r.tokens[i].IsNumber() || r.cueAt(i, rulebook.NumberCue) || isDistance || length > 0 && r.cueAt(i-1, rulebook.SignCue)
}

func (r *reader) takes(id string) bool {
	c := rulebook.Find(r.Book.Clauses, id)
	return c != nil && r.Move.Takes(c)
}

// putsTargetBehind is true of the «за» of «он за бочкой», in a move for which cover counts.
func (r *reader) putsTargetBehind(p part, i int) bool {
	if i+1 >= p.end || r.uses[i+1] != "" || !r.takes("cover") || r.Has("cover") || r.denied(p, i) {
		return false
	}
	word := r.tokens[i].Text
	if word != "behind" && (word != "за" || !words.EndsIn(r.tokens[i+1].Text, "ой", "ей", "ом", "ем", "ью", "ми", "ым", "им")) {
		return false
	}
	for before := p.first; before < i; before++ {
		if actor, _ := r.actorAt(before, i); r.cueAt(before, rulebook.SubjectCue) || actor != nil && actor == r.Clause("target").Actor {
			return !words.EndsIn(r.gap(i), "-") // «из-за»
		}
	}
	return false
}

// calledShot returns the move for aiming, if the tag names a part of the body and was read as a plainer attack.
func (r *reader) calledShot() *mention {
	for _, id := range r.Move.Yields {
		move := rulebook.Find(r.Book.Moves, id)
		if move == nil || !slices.Contains(move.Deeds, rulebook.AimDeed) || !move.OpenTo(r.Actor) {
			continue
		}
		for i := range r.tokens {
			if r.uses[i] == "" && r.cueAt(i, rulebook.BodyCue) && r.cueAt(r.before(part{}, i), rulebook.AimCue) && !r.denied(part{}, i) {
				return &mention{move: move}
			}
		}
	}
	return nil
}

// doubtKind doubts «дымовую гранату» from one who carries several kinds, none of them called so.
func (r *reader) doubtKind(s sign) {
	before := s.from - 1
	if r.Actor == nil || before < r.parts[s.part].first || r.uses[before] != "" || r.is(before, words.AnyRole) ||
		!words.EndsIn(r.tokens[before].Text, "ую", "ая", "ой", "ый", "ий", "ым", "ого") {
		return
	}
	for _, other := range r.Actor.Items {
		if other != s.Item.Name && slices.Contains(words.Split(other), words.Fold(s.Item.Name)) {
			written := r.words(before, s.to)
			r.doubt("ambiguous-name", msg.T("rules.other-kind", "words", written, "taken", s.Item.Name, "other", other), r.Reword(written, other))
			return
		}
	}
}

// doubtSpelling offers the tag with its misspelt names mended, if one of them would pass for description.
func (r *reader) doubtSpelling() error {
	const shortest = 6
	var stats, slips []string
	for i := range r.Book.Values {
		if v := &r.Book.Values[i]; r.Move.Rolls(v) {
			stats = append(stats, v.Names()...)
		}
	}
	names, mended, isHidden, lostStat := slices.Concat(stats, r.bareNames()), r.Text, false, false
	for i, t := range r.tokens[:min(len(r.tokens), maxWords)] {
		at := r.partOf(i)
		if !t.Capital || t.Quoted || at < 0 || !r.parts[at].told || utf8.RuneCountInString(t.Text) < shortest ||
			r.uses[i] != "" && r.uses[i] != game.LeftOver {
			continue
		}
		written, meant := r.words(i, i+1), ""
		near := words.Nearest(written, names)
		// Another ending is no slip in a story, but is one before a multiplier.
		_, multiplier := r.multiplierAt(i+1, r.parts[at].end)
		if words.Slips(words.Fold(near), t.Text) == 1 && (multiplier > 0 || !words.Same(near, written)) {
			meant = near
		} else if i > 0 && t.Pause == words.NoPause && r.uses[i] == "" && r.actors().Find(written) == nil {
			meant = r.actorMisspelt(t.Text)
		}
		if meant != "" {
			slips, mended = append(slips, written), strings.Replace(mended, written, meant, 1)
			isHidden, lostStat = isHidden || r.uses[i] == "", lostStat || slices.Contains(stats, meant)
		}
	}
	problem := r.Problem("unknown-name", msg.T("rules.misspelt", "words", phrase.Short(strings.Join(slips, ", "))), r.Reword(r.Text, mended))
	if lostStat && r.Stats == nil && !r.Has("skill") && r.verb.move == nil {
		return Refusal{problem} // there is nothing to roll
	} else if isHidden {
		r.doubts = append(r.doubts, problem)
	}
	return nil
}

// actorMisspelt returns the actor whose name is one slip from a word, endings aside: «Дазорного».
func (r *reader) actorMisspelt(word string) string {
	const ending, shortestStem = 2, 5
	letters := []rune(word)
	for _, actor := range r.State.Actors {
		for _, own := range words.Split(strings.Join(actor.Names(), " ")) {
			name := []rune(own)
			n := max(len(name)-ending, shortestStem)
			if n <= min(len(name), len(letters)) && len(letters) <= len(name)+ending && words.Slips(string(name[:n]), string(letters[:n])) == 1 {
				return actor.Name
			}
		}
	}
	return ""
}
