package tags

import (
	"slices"
	"strings"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/words"
)

// tagName is one name that a tag answers to.
type tagName struct {
	kind    game.TagKind
	written string
	folded  string
}

func named(kind game.TagKind, written string) tagName {
	return tagName{kind, written, foldName(strings.Trim(written, "[]/ "))}
}

func (n tagName) holdsManyLines() bool { return n.kind == game.OrdersTag || n.kind == game.SheetTag }

func (n tagName) closer() string { return game.DoubledBrackets[n.written] }

func foldName(s string) string { return strings.ReplaceAll(words.Key(s), " ", "") }

var (
	usualNames = []tagName{
		named(game.ActionTag, "действие"), named(game.ActionTag, "action"),
		named(game.OddsTag, "шанс"), named(game.OddsTag, "odds"),
		named(game.ChooseTag, "выбор"), named(game.ChooseTag, "choose"),
		named(game.OrdersTag, "приказы"), named(game.OrdersTag, "orders"),
		named(game.RollTag, "бросок"), named(game.RollTag, "roll"),
		named(game.SheetTag, "анкета"), named(game.SheetTag, "sheet"),
	}
	// mistakenNames are what players type for a tag, too far from it to be a slip of the finger.
	mistakenNames = []tagName{
		named(game.ActionTag, "ltqcndbt"), named(game.ActionTag, "фсешщт"), // the other keyboard layout
		named(game.ChooseTag, "choice"), named(game.OddsTag, "chance"),
	}
	// foreignNames are other forums' tags and plain words, a letter away from one of ours.
	foreignNames = []string{foldName("role"), foldName("auction"), foldName("sheep"), foldName("брусок")}
)

// tagNames are the names in force in one campaign.
type tagNames struct {
	active []tagName
	// retired are usual names that the campaign's forum uses for something else.
	retired []tagName
	// labels and doubled brackets open the lines that the campaign has made its tags.
	labels, doubled []tagName
}

func namesOf(own game.TagNames) *tagNames {
	if len(own) == 0 {
		return &tagNames{active: usualNames}
	}
	var n tagNames
	for i, usual := range usualNames {
		if own.Bracketed(usual.kind) == nil {
			n.active = append(n.active, usual)
		} else {
			n.retired = append(n.retired, usual)
		}
		if i == 0 || usualNames[i-1].kind != usual.kind {
			for _, written := range own[usual.kind] {
				n.add(usual.kind, written)
			}
		}
	}
	return &n
}

func (n *tagNames) add(kind game.TagKind, written string) {
	if label, isLabel := strings.CutSuffix(written, ":"); isLabel {
		n.labels = append(n.labels, named(kind, label))
	} else if game.OpensLine(written) {
		n.doubled = append(n.doubled, named(kind, written))
	} else {
		n.active = append(n.active, named(kind, written))
	}
}

// nameOf returns what a kind of tag is called, if possible in the language of a word.
func (n *tagNames) nameOf(kind game.TagKind, word string) (found tagName) {
	isRussian := func(s string) bool { return words.IsRussian(words.Fold(s)) }
	for _, name := range slices.Backward(n.active) {
		if name.kind == kind && (found.kind == "" || isRussian(name.written) == isRussian(word)) {
			found = name
		}
	}
	return found
}

func lookUp(names []tagName, folded string) (tagName, bool) {
	for _, name := range names {
		if name.folded == folded {
			return name, true
		}
	}
	return tagName{}, false
}

// find returns the name that was written, or the one that was probably meant.
func (n *tagNames) find(written string) (name tagName, exact, ok bool) {
	folded := foldName(written)
	if folded == "" {
		return tagName{}, false, false
	}
	if name, ok := lookUp(n.active, folded); ok {
		return name, true, true
	}
	if _, retired := lookUp(n.retired, folded); retired || slices.Contains(foreignNames, folded) {
		return tagName{}, false, false
	}
	mistaken, _ := lookUp(mistakenNames, folded)
	for _, name := range n.active {
		if name.kind == mistaken.kind || isSlip(folded, name.folded) {
			return name, false, true
		}
	}
	return tagName{}, false, false
}

// isSlip reports whether written is name with a typing slip, or two in a long
// name. The first letter must hold, or [poll] and [faction] would be slips.
func isSlip(written, name string) bool {
	a, b := []rune(written), []rune(name)
	if len(a) < 3 || len(b) < 4 {
		return false
	}
	if a[0] != b[0] {
		firstTwoSwapped := a[0] == b[1] && a[1] == b[0] && slices.Equal(a[2:], b[2:])
		firstDropped := len(b) >= 6 && slices.Equal(a, b[1:])
		return firstTwoSwapped || firstDropped
	}
	if len(b) >= 7 {
		return withinSlips(a, b, 2)
	}
	return withinSlips(a, b, 1)
}

// withinSlips reports whether so many dropped, added, changed or swapped letters turn a into b.
func withinSlips(a, b []rune, slips int) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 || slips == 0 {
		return len(a)+len(b) <= slips
	}
	slips--
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return withinSlips(a[1:], b, slips) || withinSlips(a, b[1:], slips) || withinSlips(a[1:], b[1:], slips) ||
		swapped && withinSlips(a[2:], b[2:], slips)
}

// isOrdersHeading reports whether the line says only "Приказы" or "Orders".
func (n *tagNames) isOrdersHeading(line string) bool {
	const decoration = " \t\n:.!*#_=-–—"
	if len(line) > 2*maxName {
		return false
	}
	line = strings.Trim(line, decoration)
	if utf8.RuneCountInString(line) < 3 {
		return false
	}
	name, ok := lookUp(n.active, foldName(line))
	if !ok {
		name, _ = lookUp(n.retired, foldName(line))
	}
	return name.kind == game.OrdersTag
}
