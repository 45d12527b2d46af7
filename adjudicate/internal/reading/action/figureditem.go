package action

import (
	"maps"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

var (
	nameWithRemarks = idle.Regexp(`^([^()]+)\(([^()]+)\)$`)
	labelThenFigure = idle.Regexp(`^(\D*\pL)([^\pL\d]*\d.*?)\+?$`)
	// damageDice is "урон 1d8+2", folded.
	damageDice = idle.Regexp(`^(?:\D* )?(\d*)[dдкk](\d+) ?([+-] ?\d+)?$`)
)

// figuredItem reads a name such as "карабин (урон 3, бронебойное)". It is the item of the bare name,
// answers to that name too, and has the figures and the rulebook's tags that the brackets give.
func (c Cast) figuredItem(name string) game.Item {
	m := nameWithRemarks().FindStringSubmatch(name)
	if m == nil {
		return game.Item{Name: name}
	}
	figures := map[string]int{}
	var tags []string
	for _, remark := range phrase.SplitList(strings.ReplaceAll(m[2], ";", ",")) {
		maps.Copy(figures, c.figuresOf(remark))
		tags = append(tags, idsOf(c.Book.ItemTags).FindWhole(remark)...)
	}
	if len(figures)+len(tags) == 0 {
		return game.Item{Name: name}
	}
	plain := c.Item(phrase.Trim(m[1]))
	item := game.Item{Name: name, Aliases: plain.Names(), Tags: slices.Concat(plain.Tags, tags), Values: map[string]int{}}
	maps.Copy(item.Values, plain.Values)
	maps.Copy(item.Values, figures)
	return item
}

// figuresOf reads "урон 3", "бонус: +10%", "+10 бонус", "дальность 30 м" or dice, into values by their ids.
func (c Cast) figuresOf(remark string) map[string]int {
	if m := damageDice().FindStringSubmatch(words.Fold(remark)); m != nil && rulebook.Find(c.Book.ItemValues, "sides") != nil {
		count, _ := phrase.ReadNumber(m[1])
		sides, _ := phrase.ReadNumber(m[2])
		bonus, _ := phrase.ReadNumber(m[3])
		return map[string]int{"dice": max(count, 1), "sides": sides, "damage": bonus}
	}
	label, n, ok := phrase.ReadFigure(remark)
	if m := labelThenFigure().FindStringSubmatch(remark); m != nil {
		label = m[1]
		n, ok = phrase.ReadNumber(phrase.AfterKey(m[2]))
	}
	if !ok || label == "" {
		return nil
	}
	if ids := idsOf(c.Book.ItemValues).Find(label); len(ids) == 1 {
		label = ids[0]
	}
	return map[string]int{label: min(max(n, -rulebook.MaxNumber), rulebook.MaxNumber)}
}

func idsOf(entries []rulebook.Entry) *words.Index[string] {
	var index words.Index[string]
	for _, entry := range entries {
		rulebook.AddNames(&index, entry, entry.ID)
	}
	return &index
}
