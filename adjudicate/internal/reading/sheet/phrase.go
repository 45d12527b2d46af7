package sheet

import (
	"slices"
	"strings"
	"unicode/utf8"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// pause is what parts a phrase from the one before it.
type pause int

const (
	lineStart pause = iota
	cell
	afterHeading
	comma
	stop
)

var (
	brackets  = idle.Regexp(`\([^()]*\)`)
	phraseEnd = idle.Regexp(`[\t;]|,(?:\D|$)|\D,|[.!?…]+(?: |$)`)
	remarkGap = idle.Regexp(`: *| \p{Pd} |—`)
)

// masked blots out what stands in brackets, and keeps every offset.
func masked(text string) string {
	if !strings.Contains(text, "(") {
		return text
	}
	return brackets().ReplaceAllStringFunc(text, func(remark string) string { return strings.Repeat("\x00", len(remark)) })
}

func hasDigit(text string) bool { return strings.ContainsAny(masked(text), "0123456789") }

// longestPhrase is in bytes. It bounds how far any step looks ahead, so that a long line costs no more than many short ones.
const longestPhrase = 600

func ahead(text string) string {
	end := min(len(text), longestPhrase)
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// cut takes the first phrase off a text.
func (r *reader) cut(text string) (first, rest string, next pause) {
	near := masked(ahead(text))
	for from := 0; ; {
		at := phraseEnd().FindStringIndex(near[from:])
		if at == nil {
			return phrase.Trim(text[:len(near)]), text[len(near):], stop
		}
		at[0], at[1] = from+at[0], from+at[1]
		from = at[1]
		mark := near[at[0]:at[1]]
		switch commaAt := strings.IndexByte(mark, ','); {
		case commaAt >= 0:
			at, next = []int{at[0] + commaAt, at[0] + commaAt + 1}, comma
		case mark == "\t", mark == ";":
			next = cell
		case mark == ". " && r.isAbbreviated(text[:at[0]], near[at[1]:]):
			continue
		default:
			next = stop
		}
		return phrase.Trim(text[:at[0]]), strings.TrimLeft(text[at[1]:], " \t"), next
	}
}

// isAbbreviated reports whether a dot between two texts only shortens a word: "Мод. ловкости", "Дж. Смит".
func (r *reader) isAbbreviated(before, after string) bool {
	left, right := words.Tokens(before), words.Tokens(after)
	if len(left) == 0 || len(right) == 0 {
		return false
	}
	last := left[len(left)-1]
	if found, _ := r.headings.WholeAt(right); found != nil || last.IsNumber() || last.End < len(before) {
		return false
	}
	letters := utf8.RuneCountInString(last.Text)
	isShort := letters <= 3 && last.Capital || letters <= 5 && !right[0].Capital || last.Text == "макс"
	return isShort || right[0].IsNumber() && r.valueNamed(last.Text) != ""
}

// cutRemark parts "нож — подарок отца".
func cutRemark(text string) (head, remark string) {
	if at := remarkGap().FindStringIndex(masked(text)); at != nil {
		return phrase.Trim(text[:at[0]]), phrase.Trim(text[at[1]:])
	}
	return text, ""
}

// entry is a member of a list, and what is said of it in brackets or after a dash.
type entry struct{ name, remark string }

func entryOf(text string) entry {
	head, remark := cutRemark(text)
	var remarks []string
	for _, inside := range brackets().FindAllString(head, -1) {
		remarks = append(remarks, strings.Trim(inside, "() "))
	}
	if remark != "" {
		remarks = append(remarks, remark)
	}
	return entry{strings.Join(strings.Fields(brackets().ReplaceAllString(head, " ")), " "), strings.Join(remarks, ", ")}
}

// sentenceWords is the length from which a phrase is a sentence, and no name of anything.
const sentenceWords = 7

// isSentence reports whether a line opens as a story does, and not with a label or a list.
func isSentence(text string) bool {
	text = masked(ahead(text))
	opening, _ := cutRemark(text)
	if at := strings.IndexAny(opening, "\t;"); at >= 0 {
		opening = opening[:at]
	}
	tokens := words.Tokens(opening)
	numbers := len(slices.DeleteFunc(slices.Clone(tokens), func(t words.Token) bool { return !t.IsNumber() }))
	isLinked := words.HasRole(tokens, words.AnyRole)
	return len(tokens) >= sentenceWords && isLinked && 3*numbers < len(tokens) && !isShortList(opening)
}

// isShortList reports whether a text is things parted by commas.
func isShortList(text string) bool {
	isThing := func(element string) bool {
		tokens := words.Tokens(masked(element))
		return len(tokens) <= 4 && !isAside(tokens)
	}
	return allOf(phrase.SplitList(text), isThing)
}

var linkingWords = strings.Fields("потому поэтому чтобы что который которая которое которые которым где хотя так как because which who so")

// isAside reports whether words go on from the phrase before them, as "когда надо" or "but broken" do.
func isAside(tokens []words.Token) bool {
	const opensAside = words.Preposition | words.Pronoun | words.Join | words.Negation | words.Condition
	return len(tokens) > 0 && (tokens[0].Is(opensAside) && !tokens[0].Is(words.Owning) || slices.Contains(linkingWords, tokens[0].Text))
}

var (
	blanks = []string{
		"", "нет", "нету", "пока нет", "ничего", "пусто", "отсутствует", "отсутствуют", "не имеет", "не имеется", "none", "no", "nothing", "n a",
	}
	columnHeads = []string{"значение", "количество", "кол во", "название", "уровень владения", "value", "quantity", "qty"}
)

// isNothing reports whether a text is what players write for no answer.
func isNothing(text string) bool {
	return slices.Contains(blanks, strings.Join(words.Split(text), " "))
}

func isColumnHead(text string) bool {
	return text == "%" || slices.Contains(columnHeads, strings.Join(words.Split(text), " "))
}
