package sheet

import (
	"slices"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// figure is a name and its number.
type figure struct {
	name, written string
	// key is the value that the name means, if any.
	key string
	n   int
	// gap is what stood between the name and the digits.
	gap string
	// beside is a second number in brackets: "16 (+3)".
	beside                      string
	signed, percent, scoreFirst bool
}

// isMarked reports whether more than a space shows the number to be the name's.
func (f figure) isMarked() bool { return strings.TrimSpace(f.gap) != "" || f.percent }

// row is the figures that a phrase opens with, and the words after them that are no remark.
type row struct {
	figures []figure
	tail    string
}

func (r row) isWhole() bool        { return r.figures != nil && r.tail == "" }
func (r row) opensWithValue() bool { return r.figures != nil && r.figures[0].key != "" }

// looksLikeSkill tells "Часовое дело 35" from "Родилась в Зоне 11" and "Выпуск 2012".
func (r row) looksLikeSkill() bool {
	if !r.isWhole() {
		return false
	}
	f := r.figures[0]
	tokens := words.Tokens(f.name)
	isLinked := words.HasRole(tokens, words.AnyRole)
	return len(tokens) <= 4 && f.n <= 100 && (f.signed || strings.TrimSpace(f.gap) != "" || !isLinked && len(tokens) <= 3)
}

const (
	sign = `(?:[+−\p{Pd}]|минус |плюс |minus |plus )`
	// scale follows a number and leaves it as it is.
	scale = `( ?%)?(?: ?(?:/|из|of|out of) ?\d+%?)?(?: ?(?:очк[а-яё]*|балл[а-яё]*|ед\.?|points?|pts\.?)(?: |$))?`
)

var (
	signedNumber  = idle.Regexp(`(?:^|[ (])([+−-]\d{1,3})(?:$|[ ,.%)])`)
	signedOrPlain = idle.Regexp(`^[+−-]?\d`)
	score         = idle.Regexp(`^\(?` + sign + `? ?\d+` + scale + `\)?(?:[ +=−\x00\d-]*[=\x00][ +−\d-]*)?\.?$`)
	amount        = idle.Regexp(`^(\d{1,9})` + scale)
	// workings lead up to the number that counts: "10 + 1 (ловкость) = 11".
	workings   = idle.Regexp(`^\d+%?[ \x00]*[+−-][^=]*= *([+−-]?) ?`)
	nameAndGap = idle.Regexp(`(?i)^(.*?[\pL\x00])((?:[^\pL\x00]| минус | плюс | minus | plus )*)$`)
	endsInSign = idle.Regexp(`(?i)(?:(\+|плюс|plus) *|(?:−|минус|minus|[:=\p{Pd}] *[-–]) *|[-–])$`)
	scoreFirst = idle.Regexp(`^([+−–-]?\d{1,9}(?: ?%|/\d+)?) *(?:([:\p{Pd}]) *| )` +
		`(?:(?:в|на|к|to|in) )?(\pL[^\d+−]*?)(?:[ /]+([+−–-]?\d.*))?$`)
	nextFigure = idle.Regexp(`^(?:[ /&+]|и |and |\p{Pd} )*`)
	inBrackets = idle.Regexp(`^\( *(` + sign + `? ?\d+` + scale + `) *\)$`)
	bonusAfter = idle.Regexp(`^ ?/ ?([+−-]\d+)$`)
	leadsOn    = idle.Regexp(`^ *(?::|[=\p{Pd}]? *[+−-]?\d)`)
)

func isScore(text string) bool {
	return score().MatchString(text) || hasDigit(text) && score().MatchString(masked(text))
}

// figuresOf reads "Сила 5 Ловкость: 6/10", "Взлом (40)" or "+1 Мощь".
func (r *reader) figuresOf(text string) (read row) {
	for text = r.withNumeral(text); text != ""; {
		f, rest, ok := cutFigure(text)
		if ok {
			f.key = r.valueNamed(f.name)
		}
		afterDash := remarkGap().MatchString(read.tail) && !wordFirst(read.tail)
		isRemark := read.figures != nil && (afterDash || isAside(words.Tokens(text)))
		if !ok || isRemark && f.key == "" {
			if isRemark && !r.hasValue(text) {
				read.tail = ""
			}
			return read
		}
		read.figures, read.tail = append(read.figures, f), rest
		text = rest[len(nextFigure().FindString(rest)):]
	}
	read.tail = ""
	return read
}

func wordFirst(text string) bool {
	tokens := words.Tokens(text)
	return len(tokens) > 0 && strings.TrimSpace(text[:tokens[0].Start]) == ""
}

// cutFigure takes one figure off a text.
func cutFigure(text string) (f figure, rest string, ok bool) {
	if m := scoreFirst().FindStringSubmatch(text); m != nil {
		head, _ := cutRemark(m[3])
		f, _, ok = cutFigure(head + ": " + m[1])
		f.scoreFirst, f.gap, f.written = true, m[2], strings.TrimSuffix(text, m[4])
		return f, m[4], ok
	}
	text = unbracketed(text)
	plain := masked(text)
	at := strings.IndexAny(plain, "0123456789")
	m := nameAndGap().FindStringSubmatchIndex(plain[:max(at, 0)])
	if m == nil || remarkGap().MatchString(plain[:m[3]]) || strings.ContainsAny(plain[:at], "№×*") {
		return f, "", false
	}
	f.name, f.gap = phrase.Trim(text[:m[3]]), text[m[4]:at]
	signs := f.gap
	if w := workings().FindStringSubmatch(plain[at:]); w != nil && amount().MatchString(plain[at+len(w[0]):]) {
		signs, at = w[1], at+len(w[0])
	}
	digits := amount().FindStringSubmatch(plain[at:])
	f.n, _ = strconv.Atoi(digits[1]) // the pattern allows only digits
	if s := endsInSign().FindStringSubmatch(signs); s != nil {
		f.signed = true
		if s[1] == "" {
			f.n = -f.n
		}
	}
	f.percent, rest = digits[2] != "", text[at+len(digits[0]):]
	if next := words.Tokens(rest); len(next) > 0 && next[0].Start == 0 && !strings.HasSuffix(digits[0], " ") {
		return f, "", false // dice, or "5й"
	}
	if remark := brackets().FindStringIndex(rest); remark != nil && strings.TrimSpace(rest[:remark[0]]) == "" {
		f.beside, rest = strings.Trim(rest[:remark[1]], "() "), rest[remark[1]:]
	}
	if m := bonusAfter().FindStringSubmatch(rest); m != nil {
		f.beside, rest = m[1], ""
	}
	f.written = strings.TrimSuffix(text, rest)
	if strings.HasPrefix(strings.TrimSpace(rest), "=") && !strings.Contains(rest, ":") { // "15 = 10 + 5"
		rest = ""
	}
	return f, rest, true
}

// unbracketed frees a first number that stands in brackets: "Мощь (−1)", "Чутьё (+2 к проверкам)".
func unbracketed(text string) string {
	for _, at := range brackets().FindAllStringIndex(text, -1) {
		if hasDigit(text[:at[0]]) {
			break
		}
		inside, after := text[at[0]:at[1]], text[at[1]:]
		if leadsOn().MatchString(after) { // "Сила (1–10): 5"
			continue
		}
		if m := inBrackets().FindStringSubmatch(inside); m != nil {
			return strings.TrimRight(text[:at[0]], ": ") + ": " + m[1] + after
		}
		if m := signedNumber().FindAllStringSubmatch(inside, -1); len(m) == 1 {
			return strings.TrimRight(text[:at[0]], ": ") + ": " + m[0][1] + after
		}
	}
	return text
}

var numerals = [][]string{
	strings.Fields("ноль один два три четыре пять шесть семь восемь девять десять"),
	strings.Fields("zero one two three four five six seven eight nine ten"),
}

// withNumeral puts digits in "Сила: семь".
func (r *reader) withNumeral(text string) string {
	at := strings.LastIndexByte(text, ' ')
	for _, list := range numerals {
		if n := slices.Index(list, strings.ToLower(text[at+1:])); n >= 0 && at > 0 {
			if f, _, ok := cutFigure(text[:at+1] + strconv.Itoa(n)); ok && r.valueNamed(f.name) != "" {
				return f.written
			}
		}
	}
	return text
}
