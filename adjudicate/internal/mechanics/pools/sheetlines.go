package pools

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// Headings are the words under which a posted sheet lists things of this game's own.
type Headings struct {
	Powers []string `toml:"powers"`
	Perks  []string `toml:"perks"`
	Attack []string `toml:"attack"`
}

var (
	attackProfile = regexp.MustCompile(`^(\d{1,2}) ?[dдкk]6 ?/ ?(\d)\+?$`)
	// A power is its name and then its kind or cost: "Искра (атакующая)", "Искра — 3".
	powerLine = regexp.MustCompile(`^(.+?)(?:\s*[(:—]|\s\p{Pd})\s*([^()]+?)\)?$|^(.+?)\s+(\d)$`)
)

// readSheet takes from a posted sheet the lines that only this game has, and returns the rest.
func readSheet(p play, text string, sheet *game.Actor) string {
	var rest []string
	var listing func(string) bool // reads the lines under a heading that stands alone
	for line := range strings.Lines(text) {
		piece := strings.Join(phrase.Pieces(line), ", ")
		key, value, _ := strings.Cut(strings.Replace(piece, "\t", ":", 1), ":")
		value = phrase.Trim(strings.TrimLeft(value, ":"))
		switch read := readerOf(p, key, sheet); {
		case read != nil && value == "":
			listing = read
		case read != nil:
			listing = nil
			unread := slices.DeleteFunc(phrase.SplitList(value), read)
			if len(unread) > 0 {
				rest = append(rest, key+": "+strings.Join(unread, ", "))
			}
		case listing != nil && listing(piece):
		default:
			listing = nil
			rest = append(rest, strings.TrimSuffix(line, "\n"))
		}
	}
	return strings.Join(rest, "\n")
}

// readerOf returns what reads one entry under a heading and reports whether it could, or nil.
func readerOf(p play, heading string, sheet *game.Actor) func(entry string) bool {
	among := func(headings []string) bool {
		return slices.ContainsFunc(headings, func(known string) bool { return words.Same(known, heading) })
	}
	switch {
	case among(p.Headings.Powers):
		return func(entry string) bool { return readPower(p, entry, sheet) }
	case among(p.Headings.Perks):
		return func(entry string) bool { return readPerk(p, entry, sheet) }
	case among(p.Headings.Attack):
		return func(entry string) bool { return readAttack(entry, sheet) }
	}
	return nil
}

func readAttack(entry string, sheet *game.Actor) bool {
	parts := attackProfile.FindStringSubmatch(words.Fold(entry))
	if parts != nil {
		sheet.Values["dice"], _ = strconv.Atoi(parts[1]) // the pattern allows only digits
		sheet.Values["hit"], _ = strconv.Atoi(parts[2])
	}
	return parts != nil
}

// readPerk reads "Острый нюх +3", a perk with no figure, or an archetype's own.
func readPerk(p play, entry string, sheet *game.Actor) bool {
	if tag, known := p.Book.FindTag(entry); known {
		if !sheet.Has(tag) {
			sheet.Tags = append(sheet.Tags, tag)
		}
		return true
	}
	name, bonus, figured := phrase.ReadFigure(entry)
	if _, isValue := p.Cast.FindValue(sheet, name); figured && name != "" && !isValue && !strings.Contains(name, ":") {
		sheet.Values[name] = bonus
		return true
	}
	if entry == "" || strings.ContainsAny(entry, ":\t") || figured {
		return false
	}
	sheet.Values[entry] = 0 // the GM gives it a figure, if it needs one
	return true
}

func readPower(p play, entry string, sheet *game.Actor) bool {
	parts := powerLine.FindStringSubmatch(entry)
	if parts == nil {
		return false
	}
	name, cost := phrase.Trim(parts[1]+parts[3]), powerCost(p, parts[2]+parts[4])
	if _, isValue := p.Cast.FindValue(sheet, name); cost == 0 || isValue {
		return false
	}
	sheet.Values[power+name] = cost
	return true
}

// powerCost reads a kind of power, or the cost of one. It is 0 for anything else.
func powerCost(p play, written string) int {
	learn := rulebook.Find(p.Book.Moves, "learn-power")
	if learn == nil {
		return 0
	}
	stated, _ := phrase.ReadNumber(written)
	for _, kind := range rulebook.Find(p.Book.Clauses, "power-kind").Options {
		named := slices.ContainsFunc(kind.Names(), func(name string) bool { return words.Same(name, written) })
		if cost := learn.Numbers[kind.ID]; named || cost == stated {
			return cost
		}
	}
	return 0
}
