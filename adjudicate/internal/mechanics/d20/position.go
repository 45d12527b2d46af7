package d20

import (
	"cmp"
	"regexp"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/words"
)

var (
	latinSector = regexp.MustCompile(`^[a-z]\d+$`)
	// endsInSector finds B-2 in "сектор B-2".
	endsInSector = regexp.MustCompile(`(?:^| )([a-z]) ?(\d+)$`)
)

// checkPosition settles whether an attack in full darkness goes where the target is.
func (k *attack) checkPosition() error {
	named := k.Clause("position")
	if !k.find(scene, blind).holds(k.Act) {
		if named.Clause != nil {
			k.Prompt("position-unused")
		}
		return nil
	}
	if named.Clause == nil {
		return k.Refuse("no-position")
	}
	position, actual := k.sectorOf(named.Text), k.sectorOf(k.Target.Sector)
	switch {
	case actual == "":
		k.Prompt("position-unknown", "position", named.Text)
	case latinSector.MatchString(actual) && !latinSector.MatchString(position):
		return k.Refuse("bad-position", "position", named.Text)
	case k.OddsOnly:
		// The odds take the guess to be right, or asking for them would find the target.
	default:
		k.astray = position != actual && !words.Same(named.Text, k.Target.Sector)
	}
	return nil
}

// sectorOf returns one spelling for a sector, or for a place that is in one.
func (k *attack) sectorOf(written string) string {
	var places words.Index[string]
	for _, place := range k.State.Places {
		places.AddAll(place.Names(), cmp.Or(place.Sector, place.Name))
	}
	if found := phrase.Lookup(&places, written); len(found) == 1 {
		written = found[0]
	}
	spelt := words.Key(strings.Join(words.Split(written), " "))
	if m := endsInSector.FindStringSubmatch(spelt); m != nil {
		return m[1] + m[2]
	}
	return strings.ReplaceAll(spelt, " ", "")
}
