package action

import (
	"slices"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// readClause reads the longest run of parts from this one that is exactly a clause of the move.
func (r *reader) readClause(at int) (last int, read bool, err error) {
	const longestRun = 12
	if r.continuesWishes(at) {
		return at, true, nil
	}
	if r.tellsOfDeed(at) || r.statAt(at, r.parts[at].first).to > 0 {
		return at, false, nil
	}
	for last = min(r.lastOfPiece(at), at+longestRun); last >= at; last-- {
		written := r.written(at, last)
		clause, rest := r.keyOf(written)
		if clause == nil || r.onlyLooksLike(clause, rest) {
			continue
		}
		if r.isOpenEnded(clause, rest) {
			if at == 0 && !r.heads(at) {
				break
			}
			last = r.extent(at, clause)
			written = r.written(at, last)
			if clause, rest = r.keyOf(written); clause == nil {
				break
			}
			return last, true, r.readValue(Given{Clause: clause, Written: written}, rest)
		}
		trial := *r
		trial.Given, trial.doubts = nil, nil
		if !r.heads(last) && trial.readValue(Given{Clause: clause, Written: written}, rest) == nil || clause.GM && !r.Author.GM {
			return last, true, r.readValue(Given{Clause: clause, Written: written}, rest)
		}
	}
	return at, false, nil
}

func (r *reader) keyOf(written string) (*rulebook.Clause, string) {
	if clause, rest := keyOf(r.Book, written, r.Move.Takes); clause != nil {
		return clause, rest
	}
	return keyOf(r.Book, phrase.WithoutPreposition(written), func(c *rulebook.Clause) bool { return c.IsFlag() && r.Move.Takes(c) })
}

// isOpenEnded is true of a clause that takes any words, so that only the next clause shows where it ends.
func (r *reader) isOpenEnded(c *rulebook.Clause, rest string) bool {
	return c.Kind == rulebook.Text || c.Kind == rulebook.List ||
		c.Kind == rulebook.Anything && !r.namesActors(c, rest)
}

// extent returns the last part of a clause that takes any words.
func (r *reader) extent(at int, c *rulebook.Clause) (last int) {
	last = at
	if _, rest := r.keyOf(r.written(at, at)); phrase.AfterKey(rest) == "" && at < r.lastOfPiece(at) {
		last++ // the value follows a colon or a dash
	}
	isFree := c.Kind == rulebook.List || c.ID == "intent"
	for ; last < r.lastOfPiece(at); last++ {
		next := r.parts[last+1]
		if _, rest := r.keyOf(r.written(at, last+1)); r.targets(c, phrase.AfterKey(rest)) != nil {
			continue
		}
		_, _, figured := phrase.ReadFigure(r.written(last+1, last+1))
		isClause := next.opener != "(" && figured || r.opensClause(last+1)
		isClause = isClause || r.endsValue(at, last, c)
		if r.isKeyed(last+1) || !isFree && isClause || next.opener == ")" && !strings.Contains(r.written(at, last), "(") {
			break
		}
	}
	return last
}

// endsValue reports whether a clause is whole without the next part: «цель Дозорный, …», «навык 45 = 61», «…, штраф 20».
func (r *reader) endsValue(at, last int, c *rulebook.Clause) bool {
	next := r.parts[last+1]
	_, rest := r.keyOf(r.written(at, last))
	_, isNumber := phrase.ReadNumber(phrase.AfterKey(rest))
	isNamed := c.Kind == rulebook.Anything && r.namesActors(c, rest)
	return next.opener == "=" && isNumber || next.opener == "," && (isNamed || r.cueAt(next.first, rulebook.SignCue))
}

// isKeyed is true of a clause's name before a colon.
func (r *reader) isKeyed(at int) bool {
	return r.heads(at) && r.Book.Names.Clauses.FindWhole(r.written(at, at)) != nil
}

func (r *reader) opensClause(at int) bool {
	c, _ := r.keyOf(r.written(at, at))
	signs := r.signsIn(at)
	return c != nil || signs != nil && r.isExplained(r.parts[at], signs)
}

// refuseBadClause refuses a part that opens with a clause's name and goes on with what that clause cannot hold.
func (r *reader) refuseBadClause(at int, signs []sign) error {
	p, last := r.parts[at], at
	if r.heads(at) || r.isHeading(at) {
		last++
	} else if p.opener != "" || at == 0 || r.is(p.first, words.Preposition) {
		return nil
	}
	if r.isKeyed(at) && !slices.ContainsFunc(r.Book.Names.Clauses.FindWhole(r.written(at, at)), r.Move.Takes) && !r.opensClause(last) {
		return r.Unknown(r.written(at, last))
	}
	written := r.written(at, last)
	clause, rest := r.keyOf(written)
	if clause == nil || r.onlyLooksLike(clause, rest) || slices.ContainsFunc(signs, func(s sign) bool { return s.Clause == clause }) {
		return nil
	}
	trial := *r
	trial.Given = nil
	return trial.readValue(Given{Clause: clause, Written: written}, rest)
}

var signsInWords = map[string]string{"минус": "−", "плюс": "+", "minus": "−", "plus": "+"}

// inFigures turns «минус десять» and «минус 10» into "−10".
func inFigures(text string) string {
	tokens := words.Tokens(text)
	for i, t := range tokens {
		sign, rest := signsInWords[t.Text], tokens[i+1:]
		if n, length := words.Numeral(rest); sign != "" && length > 0 {
			return text[:t.Start] + sign + strconv.Itoa(n) + text[rest[length-1].End:]
		} else if sign != "" && len(rest) > 0 && rest[0].IsNumber() {
			return text[:t.Start] + sign + text[rest[0].Start:]
		}
	}
	return text
}

// readModifier reads "label ±N" or "±N label", either half of which may be in brackets.
func (r *reader) readModifier(at int) (last int, read bool) {
	if at == 0 || r.tellsOfDeed(at) {
		return at, false
	}
	for last = min(at+1, r.lastOfPiece(at)); last >= at; last-- {
		label, n, ok := phrase.ReadFigure(inFigures(r.written(at, last)))
		if last > at {
			_, _, isFigureFirst := phrase.ReadFigure(r.written(at, at))
			ok = ok && (r.parts[last].opener == "(" || r.heads(at)) && isFigureFirst == phrase.FigureFirst().MatchString(r.written(at, last))
		}
		if ok && !dice().MatchString(r.written(at, last)) {
			r.addModifier(label, n, r.written(at, last))
			r.mark(r.parts[at].first, r.parts[last].end, game.Understood)
			return last, true
		}
	}
	return at, false
}

func (r *reader) addModifier(label string, n int, written string) {
	r.Modifiers = append(r.Modifiers, Modifier{Modifier: game.Modifier{Label: label, Value: n}, Written: written})
}

// readRest leaves words for one of the GM's bookkeeping moves to read, where «здоровье −2» is no modifier.
func (r *reader) readRest(at int) (last int) {
	for last = at; last < r.lastOfPiece(at) && (!r.isKeyed(last+1) || r.inBrackets(at, last+1)); last++ {
	}
	if r.tellsOfDeed(at) && r.Move.Loose && r.verb.named && r.verb.from == r.parts[at].first { // «Часы Тревога 6»
		r.Rest = append(r.Rest, r.words(r.verb.to, r.parts[last].end))
		r.mark(r.verb.to, r.parts[last].end, game.Understood)
		return last
	}
	if r.tellsOfDeed(at) {
		r.parts[at].told, r.parts[last].told = true, true
		return last
	}
	r.Rest = append(r.Rest, r.written(at, last))
	r.mark(r.parts[at].first, r.parts[last].end, game.Understood)
	return last
}

// onlyLooksLike catches a misspelt circumstance that opens with the name of an
// actor's clause: "цель лижит" is about no one called "лижит".
func (r *reader) onlyLooksLike(c *rulebook.Clause, rest string) bool {
	name := phrase.Trim(rest)
	if c.Kind != rulebook.OneActor || name == "" || name != phrase.AfterKey(rest) {
		return false
	}
	return !r.namesActors(c, name) && r.actors().Nearest(name) == ""
}

// continuesWishes reports whether the part is more of the ranked list before it: "выбор: А; Б-2".
func (r *reader) continuesWishes(at int) bool {
	written := r.written(at, at)
	if len(r.Given) == 0 || r.Given[len(r.Given)-1].ID != "choose" || !r.wishList().isOption(written) {
		return false
	}
	if c, _ := keyOf(r.Book, written, r.Move.Takes); c != nil {
		return false
	}
	r.Given = append(r.Given, Given{Clause: r.Given[len(r.Given)-1].Clause, Written: written, Text: written})
	return true
}

// keyOf finds the clause with the longest name that opens the text and can be followed by the rest of it.
func keyOf(book *rulebook.Book, written string, accept func(*rulebook.Clause) bool) (*rulebook.Clause, string) {
	tokens := words.Tokens(written)
	for n := min(len(tokens), book.Names.Longest); n > 0; n-- {
		end := tokens[n-1].End
		for _, c := range book.Names.Clauses.FindWhole(written[:end]) {
			if accept(c) && fits(c, written[end:]) {
				return c, written[end:]
			}
		}
	}
	if label, _, ok := phrase.ReadFigure(written); ok && phrase.FigureFirst().MatchString(written) {
		for _, c := range book.Names.Clauses.FindWhole(phrase.WithoutPreposition(label)) {
			if accept(c) && c.Adjustable && c.IsFlag() {
				return c, strings.TrimRight(written[:strings.Index(written, label)], "(: ")
			}
		}
	}
	return nil, ""
}

// fits keeps a modifier whose label only opens with a clause's name, such as
// "оружие заело −10", from being read as that clause.
func fits(c *rulebook.Clause, rest string) bool {
	rest = strings.TrimLeft(phrase.Trim(rest), `!"»)`)
	label, _, figured := phrase.ReadFigure(rest)
	if c.IsFlag() {
		return rest == "" || rulebook.SwitchWords[words.Fold(phrase.AfterKey(rest))] || c.Adjustable && figured && label == ""
	}
	switch {
	case !figured || c.Adjustable || strings.HasPrefix(rest, ":"):
		return true
	case c.Kind == rulebook.Number:
		_, isNumber := phrase.ReadNumber(phrase.AfterKey(rest))
		return isNumber
	case c.Kind == rulebook.Word:
		return label == ""
	}
	// A hyphen inside a value, as in "Б-1" or "D-7", is no minus.
	_, figure, _ := strings.Cut(rest, label)
	return label != "" && strings.HasPrefix(words.Fold(figure), "-") && !strings.ContainsFunc(figure, phrase.IsBlank)
}
