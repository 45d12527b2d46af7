package sheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// valueNamed returns the key of the value that a name means, in either of its languages or cut short, or "".
func (r *reader) valueNamed(written string) string {
	tokens := words.Tokens(written)
	if len(tokens) == 0 || len(tokens) > longestLabel {
		return ""
	}
	// Under "История:", "Кайс" is the history with Кайс.
	if family := r.section.label; family != "" && r.book.ValuesNamed(family) != nil {
		if key, ok := r.cast.FindValue(&r.Actor, family+" "+written); ok && strings.Contains(key, ":") {
			return key
		}
	}
	for len(tokens) > 1 && tokens[0].Is(words.AnyRole) {
		tokens = tokens[1:]
	}
	for len(tokens) > 1 && (tokens[len(tokens)-1].Is(words.AnyRole) || tokens[len(tokens)-1].Text == "is") {
		tokens = tokens[:len(tokens)-1]
	}
	names := []string{written, words.Written(written, tokens)}
	if e := entryOf(written); e.remark != "" {
		names = []string{e.name, e.remark}
	} else if strings.Contains(written, "/") {
		names = strings.Split(written, "/")
	}
	for i, name := range names {
		// A skill's brackets may name the stat that it goes by.
		if key, ok := r.cast.FindValue(&r.Actor, name); ok && (i == 0 || !r.isSet(key)) {
			return key
		}
	}
	return r.abbreviated(words.Tokens(names[0]))
}

func (r *reader) isSet(key string) bool {
	_, set := r.Values[key]
	return set
}

// abbreviated returns the one value whose name the words cut short: "ловк", "мод. ловкости", or the S of SPECIAL.
func (r *reader) abbreviated(short []words.Token) (key string) {
	isEntry := r.in(traits|items|own) && r.pause != lineStart
	if len(short) == 0 || isEntry || len(short) == 1 && short[0].Is(words.AnyRole) && !short[0].Capital {
		return ""
	}
	isInitial := len(short) == 1 && utf8.RuneCountInString(short[0].Text) < 3
	for _, v := range r.book.Values {
		id, _ := v.KeyFor(r.Kind)
		fits := slices.ContainsFunc(v.Names(), func(name string) bool { return isShortFor(short, name) })
		if isInitial {
			// "В" is Восприятие the first time, and Выносливость the second.
			if short[0].Capital && v.Stat && !r.isSet(id) && (isShortFor(short, v.Name.RU) || isShortFor(short, v.Name.EN)) {
				return id
			}
		} else if fits && !v.Quiet {
			if key != "" && key != id {
				return ""
			}
			key = id
		}
	}
	return key
}

func isShortFor(short []words.Token, name string) bool {
	first, _ := utf8.DecodeRuneInString(short[0].Text)
	if initial, _ := utf8.DecodeRuneInString(strings.ToLower(name)); initial != first {
		return false
	}
	return slices.EqualFunc(short, words.Tokens(name), func(s, whole words.Token) bool { return strings.HasPrefix(whole.Text, s.Text) })
}

// knownAhead counts the book's values among the first figures of a text.
func (r *reader) knownAhead(text string) (n int) {
	for range 6 {
		first, rest, _ := r.cut(text)
		row := r.figuresOf(first)
		if !row.isWhole() {
			break
		}
		n += len(slices.DeleteFunc(row.figures, func(f figure) bool { return f.key == "" }))
		text = rest
	}
	return n
}

// hasValue reports whether a number follows a value's name anywhere in a text.
func (r *reader) hasValue(text string) bool {
	tokens := words.Tokens(text)
	for i := 1; i < len(tokens); i++ {
		before, t := tokens[i-1], tokens[i]
		isFigure := t.IsNumber() && t.Pause < words.Comma && !isCount(tokens[i:])
		if isFigure && !before.Is(words.AnyRole) && r.book.ValuesNamed(before.Text) != nil {
			return true
		}
	}
	return false
}

// counted is what a number counts in a sentence, where it is no score: «Стрельба 2 раза спасала ему жизнь».
var counted = idle.Regexp(`^(?:раза?|года?|лет|месяц[а-яё]*|недел[а-яё]*|дня|дней|час[а-яё]{0,2}|times|years?|months?|weeks?|days?|hours?)$`)

func isCount(from []words.Token) bool {
	return len(from) > 2 && from[0].Pause == words.NoPause && counted().MatchString(from[1].Text)
}

// trusts reports whether figures that open with one of the book's values are the sheet's, and not a part of a story or a list.
func (r *reader) trusts(row row, text string) bool {
	f := row.figures[0]
	if _, ok := r.headingAt(strings.TrimSpace(row.tail)); row.tail != "" && len(row.figures) == 1 && !ok {
		return false // "Стрельба: 3 года в секции"
	}
	standsApart := r.pause == lineStart || r.pause == cell || r.pause != afterHeading && strings.Contains(f.gap, ":")
	switch {
	case r.in(items):
		return standsApart && !f.scoreFirst && !r.isItem(f.name)
	case r.in(prose) && !r.in(values):
		low, high := r.book.Limits(r.Actor, f.key)
		fits := f.n <= high && max(f.n, -f.n) >= low && !r.isSet(f.key) && (!f.scoreFirst || slices.Contains(r.book.Sheet.Needs, f.key))
		return standsApart && fits || strings.Contains(f.key, ":") && f.signed || r.knownAhead(text) >= 3
	}
	return true
}

// isSkill tells "Холодное оружие: 40%" and "История 30%" from the headings in them.
func (r *reader) isSkill(row row, l label) bool {
	if !row.isWhole() || l.parts&(values|traits|own) != 0 {
		return false
	}
	f := row.figures[0]
	if r.in(values | traits) {
		return !l.exact || f.percent || f.signed || l.parts == items
	}
	return f.percent && l.parts == items
}

// takesUnknown reports whether figures that open with no value of the book's are values all the same.
func (r *reader) takesUnknown(row row, text string) bool {
	if row.figures == nil || row.tail != "" && len(row.figures) == 1 || row.opensWithValue() {
		return false
	}
	f := row.figures[0]
	tokens := words.Tokens(f.name)
	switch {
	case f.scoreFirst && !f.signed && !f.isMarked() && !tokens[0].Capital, len(tokens) > longestLabel:
		return false // "40 очков на всё"
	case r.in(values | traits):
		return !isAside(tokens) || tokens[0].Capital
	case r.section.parts != 0:
		return false
	}
	isPlainlyOne := f.signed && f.gap != "-" || f.percent || r.knownAhead(text) > 0
	return row.looksLikeSkill() && (isPlainlyOne || r.afterValue && !r.section.inline)
}

// take puts figures on the sheet, and returns what follows them.
func (r *reader) take(row row, rest string, next pause) string {
	if r.in(prose) && isSentence(rest) {
		r.guess(row.figures[0].written)
	}
	for _, f := range row.figures {
		if f.key = r.valueNamed(f.name); f.key != "" { // again, since initials go by what is set
			r.set(f)
		} else {
			r.setUnknown(f)
		}
	}
	if !r.in(values) && (!r.in(traits) || row.opensWithValue() && r.pause == lineStart) && !strings.Contains(row.figures[0].key, ":") {
		r.section = section{}
	}
	if _, isHeading := r.headingAt(strings.TrimSpace(row.tail)); isHeading {
		rest, next = strings.TrimSpace(row.tail)+map[pause]string{cell: "\t", comma: ", ", stop: ". "}[next]+rest, cell
	} else if row.tail != "" {
		r.leave(row.figures[len(row.figures)-1].written + row.tail)
	}
	r.afterValue = true
	return r.advance("", r.withoutRemark(row, rest, next), next)
}

func (r *reader) set(f figure) {
	// In "Стрельба-40" the hyphen is no minus.
	low, _ := r.book.Limits(r.Actor, f.key)
	if f.n < 0 && (low >= 0 || f.n <= -10 && (f.gap == "-" || f.gap == " -")) {
		f.n, f.signed = -f.n, false
	}
	if slices.Contains(r.book.Sheet.Scores, f.key) {
		f.n = r.bonusOf(f)
	}
	r.hasPlus = r.hasPlus || strings.TrimSpace(f.gap) == "+"
	if f.gap == " - " && low < 0 && f.n > 0 {
		r.dashed = append(r.dashed, f)
	}
	if earlier, given := r.Values[f.key]; given && earlier != f.n {
		r.doubt("bad-sheet", msg.T("sheet.twice", "value", r.book.ValueLabel(r.Kind, f.key), "first", earlier, "second", f.n))
	}
	r.Values[f.key] = f.n
}

// bonusOf reads a bonus that may be written as an ability score: "16 (+3)".
func (r *reader) bonusOf(f figure) int {
	const mostBonus = 6
	if f.beside == "0" {
		return 0
	}
	if m := signedNumber().FindStringSubmatch(f.beside); m != nil && !f.signed {
		bonus, _ := words.Number(m[1])
		return bonus
	}
	if f.signed || f.n <= mostBonus {
		return f.n
	}
	bonus := f.n/2 - 5
	r.doubt("bad-sheet", msg.T("sheet.score", "written", f.written, "bonus", msg.Signed(bonus)))
	return bonus
}

// setUnknown takes a number under a name that the book lacks.
func (r *reader) setUnknown(f figure) {
	e := entryOf(f.name)
	f.name, _ = phrase.Unquote(e.name)
	if h, exact := r.classify(f.name); exact && h.parts == prose && !f.percent && !f.signed {
		r.skip(f.name)
		return
	}
	near := r.book.NearestValue(f.name)
	if !r.book.Sheet.Open || r.isStatMisspelt(f.name, near) {
		r.unknown = append(r.unknown, f)
		return
	}
	f.key = f.name
	r.set(f)
	tokens := words.Tokens(f.name)
	switch {
	case near != "":
		r.doubtName(f, near, msg.T("sheet.unknown-value", "name", f.name))
	case !r.in(values|traits) && !f.percent, len(tokens) > 2 && !tokens[0].Capital, e.remark != "" && r.valueNamed(e.remark) != "":
		r.guess(f.written)
	}
}

func (r *reader) isStatMisspelt(written, near string) bool {
	named := r.book.ValuesNamed(near)
	return named != nil && named[0].Stat && len(words.Tokens(written)) == 1
}

func (r *reader) doubtName(f figure, near string, text msg.Text) {
	r.Doubts = append(r.Doubts, Doubt{"unknown-value", phrase.Hint(text, near), f.name, near})
}

// settleValues decides what had to wait for the whole sheet.
func (r *reader) settleValues() {
	var lacking []string
	for _, f := range r.unknown {
		near := r.book.NearestValue(f.name)
		if key, ok := r.cast.FindValue(&r.Actor, near); ok && !r.isSet(key) {
			f.key = key
			r.set(f)
			text := msg.T("sheet.taken-for", "name", f.name, "value", r.book.ValueLabel(r.Kind, key))
			r.Doubts = append(r.Doubts, Doubt{"unknown-value", text, f.name, near})
		} else {
			note(&lacking, f.name)
		}
	}
	if lacking != nil {
		r.doubt("unknown-value", msg.T("sheet.unknown-values", "names", strings.Join(lacking, "; ")))
	}
	for _, key := range rulebook.SortedKeys(r.worn) {
		r.Fill(key, r.worn[key])
	}
	// Beside "Мощь + 2", the dash of "Тактика - 1" may be a minus.
	for _, f := range r.dashed {
		if r.hasPlus {
			r.doubt("bad-sheet", msg.T("sheet.dash", "written", f.written, "n", strconv.Itoa(f.n)))
		}
	}
}

var bareNumbers = idle.Regexp(`^[+−-]?\d+(?:[ /-]+[+−]?\d+)+$`)

// readUnderValues reads a phrase that stands among values and is no figure.
func (r *reader) readUnderValues(text string) {
	needs := r.book.Sheet.Needs
	numbers := strings.FieldsFunc(text, func(c rune) bool { return c == ' ' || c == '/' || c == '-' && !strings.Contains(text, " ") })
	tag, isTag := r.book.FindTag(text)
	switch {
	case bareNumbers().MatchString(text) && len(numbers) == len(needs): // "SPECIAL: 5/6/7/4/8/6/4"
		for i, key := range needs {
			r.Values[key], _ = words.Number(numbers[i])
		}
		r.guess(text)
	case isTag:
		r.tag(tag)
	case isSentence(text) && !r.hasValue(text) && !strings.Contains(text, "%"):
		r.skip(text)
	case r.in(own), strings.ContainsAny(text, "0123456789"), r.valueNamed(entryOf(text).name) != "":
		r.leave(text)
	default:
		r.skip(text)
	}
}
