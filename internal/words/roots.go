package words

import "strings"

// Roots is a rulebook's grammar for patterns in which root~ is a verb's root.
type Roots struct {
	Endings    map[string]bool
	Reflexives []string
	// FirstPerson is in pairs: how a root ends, and how it does after «я».
	FirstPerson []string
	// Joins end a clause, so no gap reaches over one.
	Joins map[string]bool
}

func (r *Roots) takes(root, ending string) bool {
	if ending == "" {
		return root[0] <= 'z' // a bare Russian root is a noun: удар, штурм
	}
	for _, reflexive := range r.Reflexives {
		if plain, ok := strings.CutSuffix(ending, reflexive); ok && r.Endings[plain] {
			return true
		}
	}
	return r.Endings[ending]
}

// spellFirstPerson gives «отхожу» for the root «отход». An ending would not do: «отходу» is a noun.
func (r *Roots) spellFirstPerson(root string, spell speller) {
	word := replaceEnding(root, r.FirstPerson)
	switch {
	case EndsIn(root, "ход", "вод", "нос", "брос", "хват"):
		word = firstPerson(root)
	case EndsIn(root, "йд", "ид", "вед", "бер", "йм", "ьм", "рв", "ин", "ян", "ерн", "ж", "ищ", "ан", "мог", "нес"):
		word = root + "у"
	}
	if word != "" {
		spell.each(word, Uninflected, "", "сь")
	}
}
