// Package sheet cuts a character sheet, as players lay one out, into statements.
package sheet

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/msg"
)

// Field is one statement of a sheet. A line of a list has no key.
type Field struct {
	Key, Value string
	// Written is set where the key and a number were told apart by guesswork.
	Written string
}

// Fields reads a sheet's lines, tables and lists.
func Fields(text string) (all []Field) {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.Trim(line, "|-=_:* \t") == "" })
	for i := 0; i < len(lines); i++ {
		row := cells(lines[i])
		if i+1 < len(lines) && isHeadingOver(row, cells(lines[i+1])) {
			for column, value := range cells(lines[i+1]) {
				all = append(all, Field{Key: row[column], Value: value})
			}
			i++
			continue
		}
		if len(row) < 2 {
			for _, piece := range phrase.Pieces(strings.Trim(lines[i], "| \t")) {
				all = append(all, statements(piece)...)
			}
			continue
		}
		for pair := range slices.Chunk(row, 2) {
			if len(pair) == 1 || strings.Contains(strings.TrimSuffix(pair[0], ":"), ":") {
				for _, cell := range pair {
					all = append(all, statements(cell)...)
				}
			} else {
				all = append(all, Field{Key: strings.TrimSuffix(pair[0], ":"), Value: pair[1]})
			}
		}
	}
	return all
}

func cells(line string) (row []string) {
	for _, cell := range strings.FieldsFunc(line, func(r rune) bool { return r == '\t' || r == '|' }) {
		if cell = phrase.Trim(cell); cell != "" {
			row = append(row, cell)
		}
	}
	return row
}

// isHeadingOver tells a table that has its names in one row and their numbers in the next.
func isHeadingOver(names, numbers []string) bool {
	if len(names) < 2 || len(names) != len(numbers) || slices.ContainsFunc(names, isNumber) {
		return false
	}
	if isNumber(numbers[0]) {
		return isNumber(numbers[len(numbers)-1])
	}
	// The row may open with a label of its own.
	isWord := func(cell string) bool { return !isNumber(cell) }
	return len(numbers) > 2 && !slices.ContainsFunc(numbers[1:], isWord)
}

// score is a number as sheets write it: "7", "+2", "40%", "6/6", "7 из 10", "7 (быстрый)".
var score = regexp.MustCompile(`^(.*?\d)\s*(?:%|/\s*\d+|из\s+\d+|of\s+\d+)?\s*(?:\([^()]*\))?$`)

func Number(text string) (int, bool) {
	if m := score.FindStringSubmatch(text); m != nil {
		return phrase.ReadNumber(m[1])
	}
	return 0, false
}

func isNumber(text string) bool {
	_, ok := Number(text)
	return ok
}

var (
	numbering = regexp.MustCompile(`^\d{1,2}[.)]\s+`)
	separator = regexp.MustCompile(`\s*[:=]\s*|[\s\p{Z}]+\p{Pd}[\s\p{Z}]+|—`)
)

// statements reads a line: "Харизма: 7", "Сила 5, Ловкость 6", "Навыки: Стрельба — 40%, Взлом 20%".
func statements(line string) []Field {
	line = numbering.ReplaceAllString(line, "")
	if all, ok := Numbered(line); ok {
		return all
	}
	at := phrase.IndexOutsideBrackets(separator, line)
	if at == nil {
		return []Field{{Value: line}}
	}
	return []Field{{Key: phrase.Trim(line[:at[0]]), Value: phrase.Trim(line[at[1]:])}}
}

// Numbered reads a list in which every element is a name and a number.
func Numbered(list string) (all []Field, ok bool) {
	for _, element := range phrase.SplitList(list) {
		m := score.FindStringSubmatch(element)
		if m == nil {
			return nil, false
		}
		name, n, ok := phrase.CutNumber(m[1])
		if !ok || separator.MatchString(name) && !strings.Contains(name, ":") || strings.Contains(name, ": ") {
			return nil, false
		}
		f := Field{Key: name, Value: msg.Signed(n)}
		if phrase.IndexOutsideBrackets(separator, element) == nil && !strings.HasSuffix(element, "%") {
			f.Written = element
		}
		all = append(all, f)
	}
	return all, all != nil
}
