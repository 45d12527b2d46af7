package sheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// line is a line without its ornaments. A tab stands for each, and for the gap between cells.
type line struct {
	text   string
	number int
	bullet bool
}

var (
	plainSigns = strings.NewReplacer("[", "(", "]", ")", "{", "(", "}", ")", "：", ":", "；", ";", "**", "", "♀", " ж ", "♂", " м ")
	ticked     = idle.Regexp(`[☑☒✅✔✓]|\([xхvXХV]\)`)
	unticked   = idle.Regexp(`(?:☐|\( ?\))[^☐☑☒✅✔✓(\t\n]*`)
	// gauge is a score drawn in dots, with no number after it.
	gauge    = idle.Regexp(`([■●★▰█]+)[□○☆▱░]+ *($|[,;|\t])`)
	ornament = idle.Regexp(`«[^«»]*»|№|[\p{So}\p{Me}\x{FE0F}\x{200D}•·∙|~»›‹<>→⇒#_\t]|[+=:/\\*\p{Pd}]{2,}(?: |$)|^[+=:/\\*]{2,}|//|` +
		` [.…]{2,}|\.{4,}|…{2,}|(?:^| )\*(?: |$)|^\*`)
	colonGap = strings.NewReplacer(":\t", ": ", "\t:", ":")
	// ordinal counts a heading that repeats: "Перк 2:".
	ordinal = idle.Regexp(`(?i)^(перк|навык|особенность|черта|предмет|оружие|perk|skill|trait|item|weapon) [№\t]?\d:`)
	cellGap = idle.Regexp(` *\t[\t ]*`)
	bullet  = idle.Regexp(`^(?:[\p{Pd}+] +|\p{Pd}(\pL))`)
	// numbering is "1.", "3.2.", "4)", "II." or "б)". With a dash or a gap, a number is only that if a heading follows.
	numbering = idle.Regexp(`^(?:(?:\d{1,2}\.)*\(?(\d{1,2})(?:[.)]+ *(?:\t|(\D))|\t([^\t\d]+[\t:])| \p{Pd} ([^\d:]+:))|` +
		`\d{1,2}\.\d{1,2} +|[IVX]{1,4}\. +|\p{Ll}\) +)`)
)

// lines undoes a sheet's layout, so that every value stands after its name.
func (r *reader) lines(text string) (all []line) {
	text = plainSigns.Replace(text)
	if ticked().MatchString(text) {
		text = ticked().ReplaceAllString(unticked().ReplaceAllString(text, ""), "\t")
	}
	var plain []line
	for written := range strings.Lines(text) {
		if l := bare(strings.TrimSpace(written)); len(words.Tokens(l.text)) > 0 {
			plain = append(plain, l)
		}
	}
	for i := 0; i < len(plain); i++ {
		if i+1 < len(plain) {
			if pairs := r.columns(plain[i].text, plain[i+1].text); pairs != nil {
				for _, pair := range pairs {
					all = append(all, line{text: pair, number: plain[i].number})
				}
				i++
				continue
			}
		}
		plain[i].text = withScoresJoined(plain[i].text)
		all = append(all, plain[i])
	}
	return all
}

func bare(text string) (l line) {
	for _, g := range gauge().FindAllStringSubmatch(text, -1) {
		text = strings.Replace(text, g[0], " "+strconv.Itoa(utf8.RuneCountInString(g[1]))+g[2], 1)
	}
	text = ornament().ReplaceAllStringFunc(text, func(found string) string {
		if found == "№" || strings.HasPrefix(found, "«") {
			return found
		}
		return "\t"
	})
	l.bullet = strings.HasPrefix(text, "\t") || bullet().MatchString(text)
	text = bullet().ReplaceAllString(strings.Trim(cellGap().ReplaceAllString(text, "\t"), "\t "), "$1")
	if m := numbering().FindStringSubmatch(text); m != nil && !isScoreFirst(m[3], text) {
		l.number, _ = strconv.Atoi(m[1]) // 0 for letters
		text = numbering().ReplaceAllString(text, "$2$3$4")
	}
	l.text = ordinal().ReplaceAllString(colonGap.Replace(strings.Trim(text, "\t ")), "$1:")
	return l
}

// isScoreFirst tells "7 | Сила | 5 | Ловкость" from a numbered row.
func isScoreFirst(second, text string) bool {
	cells := strings.Split(text, "\t")
	return second != "" && len(cells)%2 == 0 && len(cells) > 2 && isScore(cells[2]) && !isScore(cells[len(cells)-1])
}

// columns pairs a row of names with the row of answers below it, if that is what they are.
func (r *reader) columns(above, below string) (pairs []string) {
	names, answers := strings.Split(above, "\t"), strings.Split(below, "\t")
	if len(names) == 1 && len(answers) == 1 {
		if isScore(below) && !hasDigit(above) && len(words.Tokens(masked(above))) <= longestLabel && len(strings.Fields(masked(below))) < 3 {
			return []string{strings.TrimRight(above, ":. ") + ": " + below}
		}
		names, answers = strings.Fields(above), strings.Fields(below)
		if len(names) < 3 || !allOf(answers, isScore) {
			return nil
		}
	}
	// The row may open with a label of its own.
	if len(answers) > 2 && !isScore(answers[0]) && allOf(answers[1:], isScore) && !r.isLabel(names[0]) || len(answers) == len(names)+1 {
		answers = answers[1:]
		names = names[max(len(names)-len(answers), 0):]
	}
	if len(names) < 2 || len(names) != len(answers) || slices.ContainsFunc(names, hasDigit) {
		return nil
	}
	if !allOf(answers, isScore) && (!allOf(names, r.isLabel) || r.isLabel(answers[0]) || len(names) < 3 && r.partsOf(names[0])&name == 0) {
		return nil
	}
	for i, label := range names {
		pairs = append(pairs, strings.TrimRight(label, ": ")+": "+answers[i])
	}
	return pairs
}

func (r *reader) isLabel(text string) bool {
	h, exact := r.classify(text)
	return h.parts != 0 && exact || r.valueNamed(text) != ""
}

func allOf(list []string, is func(string) bool) bool {
	return !slices.ContainsFunc(list, func(s string) bool { return !is(s) })
}

// withScoresJoined puts a cell that holds only a score beside the name that it belongs to.
func withScoresJoined(text string) string {
	cells := strings.Split(text, "\t")
	joined := cells[:1]
	for _, cell := range cells[1:] {
		last := &joined[len(joined)-1]
		score, _ := cutRemark(cell)
		switch {
		case isScore(*last) && !hasDigit(cell):
			*last += " — " + cell
		case !isScore(score):
			joined = append(joined, cell)
		case !hasDigit(*last) && !strings.Contains(*last, ":"):
			*last += ": " + cell
		case hasDigit(*last) && signedNumber().MatchString(cell):
			*last += " (" + cell + ")"
		default:
			joined = append(joined, cell)
		}
	}
	return strings.Join(joined, "\t")
}
