package adjudicate

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
	"arbiter/internal/words"
)

// entryName is one thing that an entry is called, and the key that gives it.
type entryName struct{ key, text, folded string }

func namesOf(entry rawTOML) (names []entryName) {
	add := func(key string, value any) {
		if text, _ := value.(string); text != "" {
			names = append(names, entryName{key, text, words.Key(text)})
		}
	}
	add("id", entry["id"])
	add("name", entry["name"])
	add("name", rawtoml.At(entry, "name")["ru"])
	add("name", rawtoml.At(entry, "name")["en"])
	aliases, _ := entry["aliases"].([]any)
	for _, alias := range aliases {
		add("aliases", alias)
	}
	return names
}

func (n entryName) among(names []entryName) bool {
	return slices.ContainsFunc(names, func(other entryName) bool { return other.folded == n.folded })
}

// aliases finds those that a built-in entry answers to already.
func (a *audit) aliases(own, base rawTOML, path []string) {
	had := namesOf(base)
	for _, name := range namesOf(own) {
		if name.key == "aliases" && name.among(had) {
			a.remark(msg.T("warning.alias-known", "name", name.text), path...)
		}
	}
}

// lookedUpTogether pairs the lists whose entries a tag names in the same place.
var lookedUpTogether = [][2]string{
	{"percent.factor", "clause"}, {"percent.factor", "tag"}, {"percent.skill", "value"}, {"d20.circumstance", "clause"}, {"table", "move"},
}

// holder is an entry that has a name, and the list that it is in.
type holder struct {
	list  string
	entry rawTOML
}

// holders indexes by name the entries of a list, and of those that are looked up with it.
func (a *audit) holders(list string, whole []rawTOML) map[string][]holder {
	index := map[string][]holder{}
	add := func(list string, entries []rawTOML) {
		for _, entry := range entries {
			for _, name := range namesOf(entry) {
				if !a.mayShare(list, entry, name) {
					index[name.folded] = append(index[name.folded], holder{list, entry})
				}
			}
		}
	}
	add(list, whole)
	for _, pair := range lookedUpTogether {
		if i := slices.Index(pair[:], list); i >= 0 {
			add(pair[1-i], rawtoml.Entries(a.book.whole, strings.Split(pair[1-i], ".")...))
		}
	}
	return index
}

// mayShare reports whether the rules settle who gets a name that the entry shares with another.
func (a *audit) mayShare(list string, entry rawTOML, name entryName) bool {
	switch list {
	case "move":
		move := rulebook.Find(a.book.system.Moves, rawtoml.ID(entry))
		return move != nil && (len(move.Only) > 0 || move.Common && name.key == "aliases")
	case "value":
		return strings.Contains(rawtoml.ID(entry), ".")
	}
	return false
}

// mayMeet reports whether a tag could mean either of two clauses: some move takes both, or none yet takes the first.
func (a *audit) mayMeet(first, second string) bool {
	b := a.book.system.Book
	one, other := rulebook.Find(b.Clauses, first), rulebook.Find(b.Clauses, second)
	if one == nil || other == nil {
		return false
	}
	takers := slices.DeleteFunc(slices.Clone(b.Moves), func(m rulebook.Move) bool { return !m.Takes(one) })
	return len(takers) == 0 || slices.ContainsFunc(takers, func(m rulebook.Move) bool { return m.Takes(other) })
}

// takenNames finds the names that the file gives to one entry of a list while another has them.
func (a *audit) takenNames(own, base, whole []rawTOML, path []string) {
	list := strings.Join(path, ".")
	holders := a.holders(list, whole)
	// Of two entries of the file that share a name, only the later is told.
	told := map[[2]string]bool{}
	for _, entry := range slices.Backward(own) {
		id := rawtoml.ID(entry)
		old := rawtoml.Find(base, id)
		had := namesOf(old)
		for _, name := range namesOf(entry) {
			// Nobody calls a tier by name, so two may read alike.
			onlyShown := path[len(path)-1] == "tier" && (name.key != "id" || base == nil)
			if onlyShown || name.among(had) || told[[2]string{id, name.folded}] || a.mayShare(list, rawtoml.Find(whole, id), name) {
				continue
			}
			i := slices.IndexFunc(holders[name.folded], func(h holder) bool {
				return rawtoml.ID(h.entry) != id && (list != "clause" || a.mayMeet(id, rawtoml.ID(h.entry)))
			})
			if i < 0 {
				continue
			}
			other := holders[name.folded][i]
			otherID := rawtoml.ID(other.entry)
			told[[2]string{id, name.folded}], told[[2]string{otherID, name.folded}] = true, true
			text := msg.T("warning.name-taken", "name", name.text, "other", rawtoml.Name(other.entry), "id", otherID, "list", other.list)
			if old == nil && other.list == list && rawtoml.Find(base, otherID) != nil {
				key := "id"
				if other.entry[key] == nil {
					key = "name"
				}
				text = msg.T("warning.built-in-name", "name", name.text, "other", rawtoml.Name(other.entry), "key", key, "id", otherID)
			}
			a.remark(text, append(slices.Clone(path), id, name.key)...)
		}
	}
}
