package pools

import (
	"regexp"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/reading/sheet"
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

var attackProfile = regexp.MustCompile(`^(\d{1,2}) ?[dдкk]6 ?(?:/|на|on)? ?(\d)\+?$`)

// sheetLists are the parts of a posted sheet that only this game has.
func sheetLists(p play) []sheet.List {
	return []sheet.List{
		{Headings: p.Headings.Powers, Read: p.readPower},
		{Headings: p.Headings.Perks, Read: p.readPerk, OfTraits: true},
		{Headings: p.Headings.Attack, Read: readAttack},
	}
}

func readAttack(who *game.Actor, name, remark string) bool {
	parts := attackProfile.FindStringSubmatch(words.Fold(name + " " + remark))
	if parts != nil {
		who.Values["dice"], _ = strconv.Atoi(parts[1]) // the pattern allows only digits
		who.Values["hit"], _ = strconv.Atoi(parts[2])
	}
	return parts != nil
}

// readPerk reads a perk that has no figure. The GM gives it one, if it needs any.
func (p play) readPerk(who *game.Actor, name, remark string) bool {
	if strings.ContainsAny(name+remark, "0123456789") {
		return false
	}
	if _, isValue := p.Cast.FindValue(who, name); !isValue && !p.readPower(who, name, remark) {
		who.Values[name] = 0
	}
	return true
}

// readPower reads a name and then its kind or cost: "Искра (атакующая)", "Искра — 3".
func (p play) readPower(who *game.Actor, name, remark string) bool {
	if bare, cost, ok := phrase.CutNumber(name); ok && remark == "" {
		name, remark = bare, strconv.Itoa(cost)
	}
	cost := powerCost(p, remark)
	if cost > 0 {
		name, _ = phrase.Unquote(name)
		who.Values[power+name] = cost
	}
	return cost > 0
}

// powerCost finds the kind of a power, or its cost, among the first words of a remark. It is 0 if there is none.
func powerCost(p play, remark string) int {
	learn := rulebook.Find(p.Book.Moves, "learn-power")
	if learn == nil {
		return 0
	}
	var costs words.Index[int]
	for _, kind := range rulebook.Find(p.Book.Clauses, "power-kind").Options {
		rulebook.AddNames(&costs, kind, learn.Numbers[kind.ID])
		costs.Add(strconv.Itoa(learn.Numbers[kind.ID]), learn.Numbers[kind.ID])
	}
	tokens := words.Tokens(remark)
	for i := range min(len(tokens), 2) {
		if found, _ := costs.WholeAt(tokens[i:]); found != nil {
			return found[0]
		}
	}
	return 0
}
