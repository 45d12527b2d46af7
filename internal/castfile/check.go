package castfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/textfile"
	"arbiter/internal/words"
)

// LargestValue keeps sums and products of sheet values far from overflow.
const LargestValue = 1_000_000_000

// A section is all the tables under one heading, such as [[actor]].
type section struct {
	doc     *textfile.Document
	heading string
	names   map[string]int // the position of each name's table, by words.Key
}

func newSection(doc *textfile.Document, heading string) section {
	return section{doc, heading, map[string]int{}}
}

// An entry is one table of a section. Its methods check and tidy a field each.
type entry struct {
	section
	position int
}

func (e entry) fault(cause error, path ...any) {
	e.doc.Fault(cause, append([]any{e.heading, e.position}, path...)...)
}

func (e entry) name(name string) string {
	key := words.Key(name)
	switch first, taken := e.names[key]; {
	case key == "":
		e.fault(msg.Err("castfile.no-name", "heading", e.heading), "name")
	case taken:
		e.fault(msg.Err("castfile.same-name", "name", name, "line", e.doc.Line(e.heading, first, "name")), "name")
	default:
		e.names[key] = e.position
	}
	return tidy(name)
}

// kind makes an actor of no stated kind a character if somebody plays it.
func (e entry) kind(written string, players []string) game.ActorKind {
	var kinds []string
	for _, kind := range game.ActorKinds() {
		kinds = append(kinds, string(kind))
	}
	switch kind := words.Fold(written); {
	case slices.Contains(kinds, kind):
		return game.ActorKind(kind)
	case kind != "":
		if nearest := words.Nearest(kind, kinds); nearest != "" {
			e.fault(msg.Err("castfile.misspelt-kind", "kind", written, "nearest", nearest), "kind")
		} else {
			e.fault(msg.Err("castfile.unknown-kind", "kind", written, "known", strings.Join(kinds, ", ")), "kind")
		}
	case len(players) > 0:
		return game.Character
	}
	return game.NPC
}

var genderSpellings = map[game.Gender]string{
	game.Male:   "male m man masculine he he/him м муж мужской мужчина он",
	game.Female: "female f woman feminine she she/her ж жен женский женщина она",
}

func (e entry) gender(written string) game.Gender {
	key := words.Key(strings.TrimSuffix(tidy(written), "."))
	for gender, spellings := range genderSpellings {
		if slices.Contains(strings.Fields(words.Key(spellings)), key) {
			return gender
		}
	}
	if key != "" {
		e.fault(msg.Err("castfile.unknown-gender", "gender", written), "gender")
	}
	return ""
}

func (e entry) values(written map[string]int) map[string]int {
	if len(written) == 0 {
		return nil
	}
	values, spellings := map[string]int{}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		key, value := words.Key(name), written[name]
		switch other, taken := spellings[key]; {
		case key == "":
			e.fault(msg.Err("castfile.unnamed-value"), "values", name)
		case taken:
			e.fault(msg.Err("castfile.same-value", "name", name, "other", other), "values", name)
		case value > LargestValue || value < -LargestValue:
			e.fault(msg.Err("castfile.huge-value", "name", name, "limit", LargestValue), "values", name)
		}
		values[tidy(name)], spellings[key] = value, name
	}
	return values
}

func (e entry) secrets(written []secret, sheet game.Actor) (secrets []game.Secret) {
	for i, w := range written {
		subjects := slices.DeleteFunc([]game.Subject{
			{Kind: game.ValueEffect, Key: tidy(w.Value)},
			{Kind: game.TagEffect, Key: tidy(w.Tag)},
			{Kind: game.ItemEffect, Key: tidy(w.Item)},
		}, func(s game.Subject) bool { return s.Key == "" })
		if len(subjects) != 1 {
			e.fault(msg.Err("castfile.secret-what"), "secrets", i)
			continue
		}
		s := subjects[0]
		_, hasValue := sheet.Values[s.Key]
		isValue, amount := s.Kind == game.ValueEffect, sheet.Amount(s)
		switch {
		case !isValue && max(w.By, -w.By) > mostAlike:
			e.fault(msg.Err("castfile.huge-value", "name", s.Key, "limit", mostAlike), "secrets", i)
		case isValue && !hasValue && w.By == 0, !isValue && amount < cmp.Or(w.By, 1):
			e.fault(msg.Err("castfile.secret-lacking", "name", s.Key), "secrets", i)
		}
		secrets = append(secrets, game.Secret{Subject: s, Delta: cmp.Or(w.By, amount), Fresh: isValue && w.By == 0})
	}
	return secrets
}

// mostAlike bounds the number of one item that a secret can add or hide.
const mostAlike = 1000
