package sheet

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// withRemark cuts an entry of a list. One that has a line to itself takes the rest of that line as its remark.
func (r *reader) withRemark(text string) (first, rest string, next pause) {
	first, rest, next = r.cut(text)
	if _, remark := cutRemark(first); r.pause != lineStart || remark == "" && next != stop || rest == "" {
		return first, rest, next
	}
	if other, _, _ := r.cut(rest); next == cell || remarkGap().MatchString(masked(other)) || r.isItem(other) {
		return first, rest, next
	}
	if next == stop && !remarkGap().MatchString(masked(first)) {
		return first + " — " + rest, "", stop
	}
	return phrase.Trim(text), "", stop
}

// withoutRemark drops what goes on about a perk that has a line to itself: "Нюх +2, чует всё".
func (r *reader) withoutRemark(row row, rest string, next pause) string {
	isRemark := rest != "" && next != cell && !strings.ContainsAny(rest, "0123456789:") && !words.Tokens(rest + " a")[0].Capital
	if r.in(traits) && (r.pause == lineStart || next == stop) && len(row.figures) == 1 && isRemark {
		return ""
	}
	return rest
}

var (
	conjunction = idle.Regexp(`(?i) (?:и|and|&|\+|/|а также|плюс) `)
	openingWord = idle.Regexp(`(?i)^(?:(?:и|and|а также|плюс|ещё|еще|a|an|the) )+`)
)

// entries parts "нож и фляга", but not "сумка с бинтами и йодом".
func (r *reader) entries(text string) (all []entry) {
	text = openingWord().ReplaceAllString(text, "")
	if tokens := words.Tokens(masked(text)); isAside(tokens) && !tokens[0].Capital || r.isStory(text) {
		if r.holdsItem(text) || signedNumber().MatchString(text) {
			r.leave(text)
		}
		r.skip(text)
		return nil
	}
	for {
		head, _ := cutRemark(text)
		at := conjunction().FindStringIndex(masked(head))
		if _, isTag := r.book.FindTag(head); at == nil || isTag || r.isItem(head) || r.goesOn(text[:at[0]], text[at[1]:]) {
			return append(all, entryOf(text))
		}
		all, text = append(all, entryOf(text[:at[0]])), openingWord().ReplaceAllString(text[at[1]:], "")
	}
}

func (r *reader) goesOn(before, after string) bool {
	hasPreposition := words.HasRole(words.Tokens(masked(before)), words.Preposition)
	return hasPreposition && !r.isItem(entryOf(after).name) || r.in(traits) && !r.in(items) && !strings.HasSuffix(before, ")")
}

// isStory reports whether a phrase in a list is a sentence that only follows it.
func (r *reader) isStory(text string) bool {
	return r.pause == lineStart && isSentence(text) || r.pause == stop && len(words.Tokens(entryOf(text).name)) > 2
}

func (r *reader) readTraits(text string) {
	if tag, ok := r.book.FindTag(text); ok {
		r.tag(tag)
		return
	}
	for _, e := range r.entries(text) {
		tag, isTag := r.book.FindTag(e.name)
		bonus := signedNumber().FindAllStringSubmatch(e.remark, -1)
		switch list := r.section.list; {
		case isTag:
			r.tag(tag)
		case list != nil && list.Read(&r.Actor, e.name, e.remark):
		case len(bonus) == 1:
			n, _ := words.Number(bonus[0][1])
			r.setUnknown(figure{name: e.name, written: text, n: n, signed: true})
		case strings.ContainsAny(text, "0123456789"), r.valueNamed(e.name) != "":
			r.leave(text)
		case e.name != "":
			r.tag(e.name)
		}
	}
}

// isItem reports whether the game defines an item of this name.
func (r *reader) isItem(name string) bool {
	return name != "" && !strings.Contains(name, "(") && r.cast.Item(r.cast.ItemName(name)).Aliases != nil
}

func (r *reader) holdsItem(list string) bool {
	list = conjunction().ReplaceAllString(strings.ReplaceAll(ahead(list), ";", ","), ",")
	return slices.ContainsFunc(phrase.SplitList(list), func(s string) bool {
		name, _ := r.cutCount(entryOf(s).name)
		return r.isItem(name)
	})
}

const pieces = `(?: ?(?:шт|штук[аи]?|pcs)\.?)`

var (
	countAfter  = idle.Regexp(`^(.*?\S) +(\d{1,4})(?:` + pieces + `| ?[xх×])$`)
	countBefore = idle.Regexp(`^(?:(\d{1,4}) ?[xх×*]|[xх×](\d{1,4})|(\d{1,4}|две|два|три|пара|two|three)) +(\pL.*)$`)
	countAlone  = idle.Regexp(`^[xх×*]? ?(\d{1,4})(?:` + pieces + `| ?[xх×])?$`)
	countWords  = map[string]int{"две": 2, "два": 2, "пара": 2, "two": 2, "три": 3, "three": 3}
	// measure is a thing's size, which is no figure of the game's: "0,5 л".
	measure = idle.Regexp(`^\d+(?:[.,]\d+)? ?(?:м?л|к?г|[смк]?м|литр[а-яё]*|метр[а-яё]*|m?l|k?g|[cmk]?m|ft|feet|lbs?|oz)\.?$`)
	// numberFirst is a figure as some rulebooks write it: "3-урон".
	numberFirst = idle.Regexp(`(^|, *)(\d+)[- ](\pL{2,})`)
)

// cutCount parts an item from how many there are. "40 крышек" stays whole, since "крышек" is no name for one.
func (r *reader) cutCount(text string) (name string, count int) {
	if m := countAfter().FindStringSubmatch(text); m != nil {
		count, _ = strconv.Atoi(m[2])
		return m[1], count
	}
	if m := countBefore().FindStringSubmatch(text); m != nil && (m[3] == "" || r.isItem(m[4])) {
		count, _ = strconv.Atoi(m[1] + m[2] + m[3])
		return m[4], max(count, countWords[m[3]])
	}
	return phrase.CutCount(text)
}

func (r *reader) readItems(text string) {
	for _, e := range r.entries(text) {
		name, count := r.cutCount(e.name)
		tokens := words.Tokens(name)
		if len(tokens) == 0 || isScore(name) {
			r.leave(text)
			continue
		}
		if len(tokens) >= sentenceWords {
			r.guess(text)
		}
		name = r.cast.ItemName(r.withoutOpeningCapital(name))
		if m := countAlone().FindStringSubmatch(e.remark); m != nil && r.valueNamed(r.section.label) == "" {
			count, _ = strconv.Atoi(m[1])
		} else if e.remark != "" {
			name = r.figured(name, e.remark)
		}
		// A large number stays in the name, as in "патроны ×120".
		const mostAlike = 20
		if count < 1 || count > mostAlike {
			name, count = name+" ×"+strconv.Itoa(count), 1
		}
		r.Items = append(r.Items, slices.Repeat([]string{name}, count)...)
	}
}

// withoutOpeningCapital drops a capital that only opens the list: "Лом, тушёнка".
func (r *reader) withoutOpeningCapital(name string) string {
	_, after, _ := strings.Cut(r.line.text, name)
	_, after, _ = strings.Cut(masked(ahead(after)), ", ")
	next, _ := utf8.DecodeRuneInString(after)
	first, size := utf8.DecodeRuneInString(name)
	opensList := r.pause == afterHeading || r.pause == lineStart
	if opensList && unicode.IsLower(next) && name[size:] == strings.ToLower(name[size:]) && !hasDigit(name) {
		return string(unicode.ToLower(first)) + name[size:]
	}
	return name
}

// figured keeps a remark in an item's name if it gives figures that the item would lack without it.
func (r *reader) figured(name, remark string) string {
	remark = numberFirst().ReplaceAllStringFunc(remark, func(written string) string {
		m := numberFirst().FindStringSubmatch(written)
		if !r.isItemValue(m[3]) && r.wornValue(m[3]) == "" {
			return written
		}
		return m[1] + m[3] + " " + m[2]
	})
	isWorn := false
	for _, part := range phrase.SplitList(remark) {
		label, n, ok := phrase.CutNumber(part)
		if plain, isPlain := words.Number(part); isPlain {
			label, n, ok = r.section.label, plain, true
		}
		if key := r.wornValue(label); ok && key != "" {
			r.worn[key], isWorn = max(r.worn[key], n), true
		}
	}
	whole := name + " (" + remark + ")"
	plain, item := r.cast.Item(name), r.cast.Item(whole)
	isNew := func(tag string) bool { return !plain.Has(tag) }
	switch {
	case isWorn && !strings.Contains(remark, ","):
		return name
	case item.Aliases == nil && strings.ContainsAny(remark, "0123456789") && (plain.Aliases != nil || !measure().MatchString(remark)):
		r.leave(whole)
		return name
	case item.Aliases == nil:
		r.skip(remark)
		return name
	case maps.Equal(withoutZeros(plain.Values), withoutZeros(item.Values)) && !slices.ContainsFunc(item.Tags, isNew):
		return name
	}
	return whole
}

func withoutZeros(values map[string]int) map[string]int {
	values = maps.Clone(values)
	maps.DeleteFunc(values, func(_ string, n int) bool { return n == 0 })
	return values
}

func (r *reader) isItemValue(label string) bool {
	for _, v := range r.book.ItemValues {
		if slices.ContainsFunc(v.Names(), func(name string) bool { return words.Same(name, label) }) {
			return true
		}
	}
	return false
}

// wornValue returns the value that gear gives its wearer: one that is called as gear is, like "броня".
func (r *reader) wornValue(label string) string {
	if key, ok := r.cast.FindValue(&r.Actor, label); ok && r.partsOf(label) == items {
		return key
	}
	return ""
}
