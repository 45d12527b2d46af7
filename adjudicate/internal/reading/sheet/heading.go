package sheet

import (
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// parts is a set of the things that a heading can ask for.
type parts uint

// Of two in one phrase the later counts: "черты характера" is prose, and so is "имя игрока".
const (
	name parts = 1 << iota
	surname
	aliases
	origins
	gender
	traits
	own
	prose
	values
	items
)

type heading struct {
	parts parts
	// list reads the entries of a mechanic's own.
	list *List
}

func (r *reader) indexHeadings() {
	add := func(h heading, names []string) {
		for _, written := range names {
			r.headings.Add(written, h)
		}
	}
	for i, list := range r.lists {
		h := heading{own, &r.lists[i]}
		if list.OfTraits {
			h.parts = traits
		}
		add(h, list.Headings)
		// The list's "perk" is also the book's "perks".
		for _, usual := range r.book.Sheet.Headings.Traits {
			if slices.ContainsFunc(list.Headings, func(own string) bool { return words.Same(own, usual) }) {
				r.headings.Add(usual, h)
			}
		}
	}
	h := r.book.Sheet.Headings
	for i, names := range [][]string{h.Name, h.Surname, h.Aliases, h.Origin, h.Gender, h.Traits, nil, h.Prose, h.Values, h.Items} {
		add(heading{parts: 1 << i}, names)
	}
}

// fillers leave a heading what it was.
var fillers = regexp.MustCompile(`^(?:ваш\pL*|вас|вам|вы|как|что|тво\pL{1,3}|тебя|your|you|what|is|are|героя|героини|` +
	`(?:полн|кратк|личн|основн|стартов|начальн|игров|базов|особ|проч|настоящ)(?:[ыи][ейм]|ое|ее|ая)|full|brief|personal|starting|main)$`)

// classify finds the headings among a label's words. It is exact if the label says no more than they do.
func (r *reader) classify(label string) (h heading, exact bool) {
	tokens := words.Tokens(masked(label))
	var inPhrase parts
	closePhrase := func() {
		if inPhrase != 0 {
			h.parts, inPhrase = h.parts|1<<(bits.Len(uint(inPhrase))-1), 0
		}
	}
	exact = true
	for i := 0; i < len(tokens); {
		t := tokens[i]
		if i > 0 && (t.Is(words.Join) || strings.ContainsAny(label[tokens[i-1].End:t.Start], ",/&")) {
			closePhrase()
		}
		found, length := r.headings.WholeAt(tokens[i:])
		if found != nil {
			if inPhrase |= found[0].parts; found[0].list != nil {
				h.list = found[0].list
			}
		} else if !t.Is(words.AnyRole) && !fillers.MatchString(t.Text) {
			exact = false
		}
		i += max(length, 1)
	}
	closePhrase()
	if whole := r.headings.FindWhole(masked(label)); whole != nil { // "Ф.И.О."
		return whole[0], true
	}
	if h.parts&(traits|own) == 0 {
		h.list = nil
	}
	return h, exact
}

func (r *reader) partsOf(label string) parts {
	h, _ := r.classify(label)
	return h.parts
}

// label is what stands before an answer.
type label struct {
	heading
	text, answer string
	// mark parts the two. It is empty for a label that ends the line, or has only a space after it.
	mark  string
	words []words.Token
	exact bool
}

// longestLabel is in words.
const longestLabel = 6

var (
	labelEnd = regexp.MustCompile(`\.? *(?:[:=\t?;]| \p{Pd}(?: |$)|—|$)`)
	labelDot = regexp.MustCompile(`\.(?: |$)`)
)

func cutLabel(text string, end *regexp.Regexp) (l label, ok bool) {
	near := masked(ahead(text))
	at := end.FindStringIndex(near)
	if at == nil {
		return l, false
	}
	l = label{text: text[:at[0]], mark: near[at[0]:at[1]], words: words.Tokens(near[:at[0]])}
	if mark := strings.Trim(l.mark, ". "); mark != "" {
		l.mark = mark
	}
	l.mark, l.answer = strings.Trim(l.mark, " "), strings.TrimLeft(phrase.AfterKey(text[at[1]:]), "\t ")
	if strings.HasSuffix(text, ",") && l.answer != "" {
		l.answer += ","
	}
	return l, len(l.words) > 0 && len(l.words) <= longestLabel+2 && !l.words[0].IsNumber()
}

// headingAt reads a heading that the text opens with, if one may stand there.
func (r *reader) headingAt(text string) (label, bool) {
	unmarked, isUnmarked := r.unmarkedHeadingAt(text)
	for _, end := range []*regexp.Regexp{labelEnd, labelDot} {
		l, ok := cutLabel(text, end)
		if !ok || hasDigit(l.text) || end == labelEnd && strings.Contains(masked(l.text), ". ") && r.headings.FindWhole(l.text) == nil {
			continue
		}
		if first, _, isList := strings.Cut(masked(l.text), ","); isList && !r.isLabel(first) {
			continue
		}
		l.heading, l.exact = r.classify(l.text)
		holdsName := isUnmarked && !l.exact && unmarked.parts == name && allCapital(l.words[1:]) // "Имя Олег Возраст: 40"
		if l.parts != 0 && !holdsName && r.admits(l) {
			return l, true
		}
	}
	return unmarked, isUnmarked
}

// admits tells a heading from the same words in a story or a list.
func (r *reader) admits(l label) bool {
	opens, hasColon := r.pause == lineStart, l.mark == ":"
	alone := l.mark == "" || l.mark == "."
	awaitsName := r.in(name|surname|aliases) && r.section.phrases == 0
	switch {
	case r.in(items) && l.parts == items && !hasColon: // "броня" is an item too
		return opens && l.exact && !r.line.bullet && l.words[0].Capital
	case l.exact && (opens || hasColon):
		return true
	case l.exact:
		return r.pause == cell && (l.answer != "" || !r.in(items|traits)) || !alone && !r.in(prose|items|traits)
	case awaitsName, !opens && r.pause != cell, len(l.words) > longestLabel:
		return false
	case r.in(items | traits | own):
		return hasColon && (l.answer == "" || !r.line.bullet) || alone && l.text == strings.ToUpper(l.text)
	case r.in(prose):
		return len(l.words) <= 4 && !hasPronoun(l.words) && (hasColon || l.mark == "\t" || l.mark == "" && opens) || l.mark == "?" && l.answer == ""
	case alone: // "имя Косой" and "раса тау" hold their answers
		return opens && len(l.words) <= 4 && (l.mark == "" || r.line.number > 0) && l.parts >= traits
	}
	return true
}

func hasPronoun(tokens []words.Token) bool {
	return slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Is(words.Pronoun) })
}

// unmarkedHeadingAt reads a heading that has only a space after it: "имя Косой", "статы сила 4".
func (r *reader) unmarkedHeadingAt(text string) (l label, ok bool) {
	first, _, _ := r.cut(text)
	tokens := words.Tokens(masked(first))
	for len(tokens) > 1 && tokens[0].Is(words.Pronoun|words.Owning) {
		tokens = tokens[1:]
	}
	found, length := r.headings.WholeAt(tokens)
	if found != nil && length < len(tokens) && tokens[length].Text == "is" {
		length++
	}
	if found == nil || length == len(tokens) || r.pause == afterHeading && r.in(name|surname|aliases|items|traits|own) {
		return l, false
	}
	end := strings.Index(text, first) + tokens[length-1].End
	l = label{heading: found[0], text: phrase.Trim(text[:end]), answer: strings.TrimSpace(text[end:]), exact: true}
	next := tokens[length]
	opensList := r.pause == lineStart && !r.in(items|traits|own) && !next.Is(words.AnyRole) && isShortList(l.answer)
	switch {
	case text[end] != ' ', r.in(name|surname|aliases) && r.section.phrases == 0:
		return l, false
	case l.parts&(name|aliases) != 0:
		return l, (next.Capital || next.Quoted || opensList && !r.in(prose)) && (r.Name == "" || !r.in(prose))
	case l.parts == prose:
		return l, next.IsNumber() && !r.in(prose) || opensList && !r.in(prose|values)
	case l.parts&(values|traits) != 0 && r.figuresOf(strings.TrimSpace(first[tokens[length-1].End:])).isWhole():
		return l, !r.in(prose) || r.pause == lineStart || r.knownAhead(l.answer) > 0
	}
	return l, opensList && (!r.in(prose) || !strings.HasSuffix(text, "."))
}

// headingWithin finds where a phrase runs on into another heading: "Иван Возраст: 25".
func (r *reader) headingWithin(text string) int {
	before, _, hasColon := strings.Cut(masked(text), ":")
	tokens := words.Tokens(before)
	for i := max(len(tokens)-3, 1); hasColon && i < len(tokens); i++ {
		if tokens[i].Capital && r.isLabel(before[tokens[i].Start:]) {
			return tokens[i].Start
		}
	}
	return 0
}

// open begins the section of a heading, and returns the answer on its line.
func (r *reader) open(l label) string {
	// "Внешность и снаряжение" could go on with either.
	if l.parts&prose != 0 && l.parts&(items|traits) != 0 || l.parts == name && !l.exact && r.Name != "" {
		l.heading = heading{}
	}
	if tag, ok := r.book.FindTag(l.text + " " + l.answer); ok && !l.exact && l.answer != "" {
		r.tag(tag) // "Освещённый атрибут: Выдержка"
		return ""
	}
	if l.parts&^prose == 0 {
		r.skip(l.text)
	}
	number := cmp.Or(r.line.number, r.section.number)
	r.section = section{heading: l.heading, label: l.text, number: number, inline: l.answer != "", guessed: !l.exact}
	r.pause, r.afterValue = afterHeading, false
	return l.answer
}

// labelAt reads a label that is no heading.
func (r *reader) labelAt(text string) (label, bool) {
	l, ok := cutLabel(text, labelEnd)
	isOpening := r.pause == lineStart || r.pause == cell || r.afterValue
	if !ok || !isOpening || len(l.words) > longestLabel || r.in(traits|own) && !r.section.inline {
		return l, false
	}
	switch hasColon := l.mark == ":"; {
	case r.in(items):
		return l, hasColon && !r.line.bullet && !r.isItem(entryOf(l.text).name) && !signedOrPlain.MatchString(l.answer)
	case r.in(prose):
		return l, hasColon && len(l.words) <= 3 && !hasPronoun(l.words) && isShortList(l.answer)
	case r.section.parts == 0 && !r.section.inline:
		return l, l.mark != "" && l.mark != "." && l.mark != ";" && !r.isItem(l.text) && (hasColon || !strings.Contains(l.text, ","))
	default:
		return l, hasColon
	}
}

// openUnknown goes by the answer, where the label means nothing.
func (r *reader) openUnknown(l label) string {
	first, rest, next := r.cut(l.answer)
	key := r.valueNamed(l.text)
	tag, isTag := r.book.FindTag(l.text + " " + first)
	switch {
	case isTag && first != "" && !r.in(prose):
		r.tag(tag)
		return r.advance(first, rest, next)
	case key != "" && r.knownAhead(l.text+" "+l.answer) == 0 && first != "" && !r.in(prose):
		r.doubt("bad-sheet", msg.T("rules.not-a-number", "clause", r.book.ValueLabel(r.Kind, key), "value", phrase.Short(first)))
		return r.advance(first, rest, next)
	case r.in(values) && (l.answer == "" || hasDigit(l.answer)) && key == "", r.in(items) && (r.section.phrases == 0 || r.holdsItem(l.answer)):
		r.pause = afterHeading // it only sorts the list
		return l.answer
	case key != "" || r.knownAhead(l.answer) > 0 && !r.in(prose) || r.knownAhead(l.answer) > 1:
		l.parts = values
	case r.holdsItem(l.answer) && isShortList(l.answer):
		l.parts = items
		r.guess(l.text + ": " + l.answer)
	case r.in(items) && l.answer != "":
		r.leave(l.text + ": " + l.answer)
	case isShortList(l.answer):
		r.Unplaced = append(r.Unplaced, phrase.Short(l.text))
	}
	inStory := r.in(prose) && r.section.words >= storyWords && l.answer != "" && l.parts == 0
	l.exact = true
	answer := r.open(l)
	if r.section.inStory = inStory; l.parts == 0 && isSentence(answer) {
		r.section.parts = prose
	}
	return answer
}
