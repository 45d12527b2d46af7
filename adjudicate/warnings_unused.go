package adjudicate

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
	"arbiter/internal/words"
)

// unused finds the file's new clauses, choices, outcomes and cues that no move comes to.
func (a *audit) unused() {
	b := a.book.system.Book
	note := func(text msg.Text, path ...string) { a.remark(text, path...).Unused = true }
	offered, reached := map[string]bool{}, map[string]bool{}
	for _, move := range b.Moves {
		for _, tier := range move.Tiers {
			offered[tier.Choice], reached[tier.ID] = true, true
		}
		for _, id := range move.Outcomes {
			reached[id] = true
		}
	}
	// A file that names a mechanic itself supplies what that mechanic asks for by id.
	if a.top["mechanic"] != nil {
		return
	}
	for _, entry := range a.added("choice") {
		if !offered[rawtoml.ID(entry)] {
			note(msg.T("warning.idle-choice", "id", rawtoml.ID(entry)), "choice", rawtoml.ID(entry))
		}
	}
	for _, entry := range a.added("outcome") {
		if !reached[rawtoml.ID(entry)] {
			note(msg.T("warning.idle-outcome"), "outcome", rawtoml.ID(entry))
		}
	}
	for _, id := range rulebook.SortedKeys(rawtoml.At(a.top, "cue")) {
		if rawtoml.At(a.base, "cue")[id] == nil && !b.Names.Deeds[id] {
			note(msg.T("warning.idle-cue", "id", id), "cue", id)
		}
	}
	formulas := formulaWords(a.book.whole, new(strings.Builder)).String()
	for _, entry := range a.added("clause") {
		clause := rulebook.Find(b.Clauses, rawtoml.ID(entry))
		isRead := slices.ContainsFunc(clause.Names(), func(name string) bool { return strings.Contains(formulas, spaced(name)) })
		onlyForFormulas := (clause.IsFlag() || clause.Kind == rulebook.Number) && entry["dice"] == nil && !clause.InPlace
		if !slices.ContainsFunc(b.Moves, func(m rulebook.Move) bool { return m.Takes(clause) }) {
			note(msg.T("warning.idle-clause", "id", clause.ID), "clause", clause.ID)
		} else if onlyForFormulas && !isRead {
			note(msg.T("warning.unread-clause"), "clause", clause.ID)
		}
	}
}

// added returns the entries of one of the file's lists that the base lacks.
func (a *audit) added(list string) []rawTOML {
	base := rawtoml.Entries(a.base, list)
	return slices.DeleteFunc(rawtoml.Entries(a.top, list), func(entry rawTOML) bool { return rawtoml.Find(base, rawtoml.ID(entry)) != nil })
}

// formulaWords gathers the words of all that may be a formula: every string that does not just name or list things.
func formulaWords(node any, into *strings.Builder) *strings.Builder {
	switch node := node.(type) {
	case string:
		into.WriteString(spaced(node))
	case []any:
		for _, element := range node {
			formulaWords(element, into)
		}
	case rawTOML:
		for key, value := range node {
			if text, isWords := value.(string); isWords && (key == "ru" || key == "en") && !strings.Contains(text, "{") {
				continue
			}
			if !slices.Contains([]string{"id", "name", "aliases", "clauses", "needs", "implies", "cue", "conduct"}, key) {
				formulaWords(value, into)
			}
		}
	}
	return into
}

// spaced spells a name or a formula as its words, with a space on either side of each.
func spaced(text string) string {
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \n_-+*/%<>=!?:(){},.|'≥≤−×&", r) })
	return " " + words.Key(strings.Join(parts, " ")) + " "
}
