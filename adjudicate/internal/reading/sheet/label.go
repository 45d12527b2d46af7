package sheet

import (
	"regexp"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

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
	labelEnd = idle.Regexp(`\.? *(?:[:=\t?;]| \p{Pd}(?: |$)|—|$)`)
	labelDot = idle.Regexp(`\.(?: |$)`)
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
	for _, end := range []*regexp.Regexp{labelEnd(), labelDot()} {
		l, ok := cutLabel(text, end)
		if !ok || hasDigit(l.text) || end == labelEnd() && strings.Contains(masked(l.text), ". ") && r.headings.FindWhole(l.text) == nil {
			continue
		}
		if first, _, isList := strings.Cut(masked(l.text), ","); isList && !r.isLabel(first) {
			continue
		}
		l.heading, l.exact = r.classify(l.text)
		holdsName := isUnmarked && !l.exact && unmarked.parts == name && allCapital(l.words[1:]) // "Имя Олег Возраст: 40"
		isBelied := !l.exact && l.parts == prose && r.knownAhead(l.answer) > 0                   // "Освоил за эти годы: Стрельба 40"
		if l.parts != 0 && !holdsName && !isBelied && r.admits(l) {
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
		isSetOff := hasColon || l.mark == "\t" || l.mark == "" && opens
		isQuestion := l.mark == "?" && l.answer == ""
		return isSetOff && len(l.words) <= 4 && !words.HasRole(l.words, words.Pronoun) || isQuestion
	case alone: // "имя Косой" and "раса тау" hold their answers
		return opens && len(l.words) <= 4 && (l.mark == "" || r.line.number > 0) && l.parts >= traits
	}
	return true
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

// labelAt reads a label that is no heading.
func (r *reader) labelAt(text string) (label, bool) {
	l, ok := cutLabel(text, labelEnd())
	isOpening := r.pause == lineStart || r.pause == cell || r.afterValue
	if !ok || !isOpening || len(l.words) > longestLabel || r.in(traits|own) && !r.section.inline {
		return l, false
	}
	switch hasColon := l.mark == ":"; {
	case r.in(items):
		return l, hasColon && !r.line.bullet && !r.isItem(entryOf(l.text).name) && !signedOrPlain().MatchString(l.answer)
	case r.in(prose):
		return l, hasColon && len(l.words) <= 3 && !words.HasRole(l.words, words.Pronoun) && isShortList(l.answer)
	case r.section.parts == 0 && !r.section.inline:
		return l, l.mark != "" && l.mark != "." && l.mark != ";" && !r.isItem(l.text) && (hasColon || !strings.Contains(l.text, ","))
	default:
		return l, hasColon
	}
}
