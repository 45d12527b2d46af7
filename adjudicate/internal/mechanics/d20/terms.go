package d20

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// attackTerms adds up what is added to the d20.
func (k *attack) attackTerms(m *mechanic) int {
	sum := k.OwnTerm("attack")
	if k.weapon != nil && k.weapon.Values["attack"] != 0 {
		sum += k.Term(game.Term{ID: "weapon", Label: msg.Raw(k.weapon.Name), Value: k.weapon.Values["attack"]})
	}
	for _, f := range k.situation {
		value := f.attack(k.manner)
		if f.Rule == awkward || value < 0 {
			f = f.unsigned(-1)
		}
		elsewhere := f.conceals() || f.covers() || f.Rule == running || f.Rule == helpless || f.Rule == trench
		if elsewhere {
			f.figure = nil
		}
		// A row that does nothing is still shown, so that the player sees it was read.
		if value != 0 || !elsewhere && (f.figure != nil || !k.takesDex(f)) {
			sum += k.Term(f.term(value, +1, msg.Text{}))
		}
	}
	return sum + k.aimTerm(m) + k.ModifierTerms()
}

func (k *attack) aimTerm(m *mechanic) int {
	if !k.Has("aim") {
		return 0
	}
	written := k.Clause("aim").Text
	t := game.Term{ID: "aim", Label: k.Line("aim", "part", written), Value: -k.Book.Number("aim-penalty"), Default: true}
	if found := phrase.Lookup(&m.parts, written); len(found) == 1 {
		t.Label = k.Line("aim", "part", found[0].Label())
		if found[0].Attack != 0 {
			t.Value, t.Default = found[0].Attack, false
		}
	}
	return k.Term(t)
}

func (k *attack) takesDex(f fact) bool {
	return f.Rule == noDex || f.Rule == still && k.manner != melee && k.Book.Setting("stillness") != "ignored"
}

// armourTerms adds up the armour class that the attack must meet.
func (k *attack) armourTerms() int {
	name := k.Line("armour")
	sum := k.Term(game.Term{ID: "ac", Label: msg.Raw(k.Target.Name), Value: k.Target.Values["ac"], Sum: name, Of: k.Target.Name})

	var causes []msg.Text
	claimed := true
	for _, f := range k.situation {
		if k.takesDex(f) {
			causes, claimed = append(causes, f.Label()), claimed && f.claimed
		}
	}
	if causes != nil {
		label := k.Line("no-dex", "causes", msg.Join(causes, ", "))
		lost := -max(k.Target.Values["dex"], 0)
		sum += k.Term(game.Term{ID: "no-dex", Label: label, Value: lost, Sum: name, Of: k.Target.Name, Claimed: claimed})
	}
	if f := k.find(target, running); f != nil {
		sum += k.runningTerm(*f, name)
	}
	if f := k.find(target, helpless); f != nil {
		k.Term(game.Term{ID: f.ID, Label: f.Label(), Sum: name, Claimed: f.claimed})
	}
	return sum + k.coverTerm(name)
}

func (k *attack) runningTerm(f fact, sum msg.Text) int {
	t := game.Term{ID: f.ID, Label: f.Label(), Sum: sum, Claimed: f.claimed}
	step := max(k.Book.Number("running-step"), 1)
	switch {
	case k.manner == melee:
	case f.figure != nil:
		metres := *f.unsigned(+1).figure
		t.Label, t.Value = k.Line("ran", "row", f.Label(), "metres", metres), metres/step
	case !k.Corrected(f.ID):
		k.Doubt("missing-clause", k.Line("how-far", "step", step), nil)
	}
	return k.Term(t)
}

func (k *attack) coverTerm(sum msg.Text) int {
	f := k.cover()
	if f == nil {
		return 0
	}
	t := f.unsigned(+1).term(f.Cover, -1, sum)
	switch {
	case k.sharesTrench():
		t.Label, t.Value, t.Default = k.Line("same-trench", "row", f.Label()), 0, false
	case k.Has("aim") && !k.Struck("aim"):
		t.Label, t.Value, t.Default = k.Line("aimed-past", "row", f.Label()), 0, false
		k.Prompt("exposed", "part", k.Clause("aim").Text)
	}
	return k.Term(t)
}

// sharesTrench reports whether both are in one trench. Sheets that put them in
// different sectors mean two trenches, unless the tag says otherwise.
func (k *attack) sharesTrench() bool {
	own := k.find(attacker, trench)
	if own == nil || k.find(target, trench) == nil {
		return false
	}
	here, there := k.Actor.Sector, k.Target.Sector
	return own.written != "" || here == "" || there == "" || words.Same(here, there)
}

// concealmentTerms returns the percentage of hits that miss after all.
func (k *attack) concealmentTerms() (percent int) {
	name := k.Line("concealment")
	var terms []game.Term
	for _, f := range k.situation {
		if f.conceals() {
			terms = append(terms, f.unsigned(+1).term(f.Conceals, -1, name))
		}
	}
	if g := k.Clause("concealment"); g.HasNumber {
		terms = append(terms, game.Term{ID: g.ID, Label: g.Label(), Value: g.Number, Sum: name})
	}
	if terms != nil && k.find(target, helpless).holds(k.Act) && !k.Book.On("helpless-concealed") {
		k.Prompt("helpless-seen")
		return 0
	}
	slices.SortStableFunc(terms, func(a, b game.Term) int { return b.Value - a.Value })
	for i, t := range terms {
		// A lesser one comes to count when the GM strikes out or lowers the worst.
		if k.Book.Setting("concealment") == "sum" {
			percent += k.Term(t)
		} else if i == 0 || t.Value > percent || k.Corrected(t.ID) {
			percent = max(percent, k.Term(t))
		}
	}
	return min(percent, d100)
}
