package d20

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// manner is how an attack is delivered.
type manner int

const (
	melee manner = iota
	shot
	throw
)

// The outcomes of an attack, and the sides of its dice.
const (
	hit  = "hit"
	miss = "miss"

	d20  = 20
	d100 = 100
)

// attack is one attack while it is being ruled.
type attack struct {
	*rules.Act
	situation
	manner manner
	weapon *game.Item

	bonus, armour int
	// concealment is the percentage of hits that miss after all.
	concealment int
	// astray is an attack in the dark on a place where the target is not.
	astray bool
}

// attackByWeapon rules an attack that does not say how it is made as the move that suits its weapon.
func (m *mechanic) attackByWeapon(a *rules.Act) error {
	k := &attack{Act: a}
	weapon := cmp.Or(a.Clause("weapon").Item, &game.Item{})
	var id string
	switch {
	case k.shoots(*weapon):
		k.manner, id = shot, "shoot"
	case k.is(*weapon, "melee"):
		k.manner, id = melee, "melee"
	case k.is(*weapon, "thrown"):
		k.manner, id = throw, "throw"
	}
	move := rulebook.Find(a.Book.Moves, id)
	if move == nil {
		return a.Refuse("ambiguous-move")
	}
	a.Move, a.Ruling.Move = move, move.Named()
	for _, g := range a.Given {
		if !move.Takes(g.Clause) {
			return a.Words().Unknown(g.Written)
		}
	}
	return m.attack(a, k.manner)
}

func (m *mechanic) attack(a *rules.Act, how manner) error {
	k := &attack{Act: a, manner: how}
	if err := k.prepare(m); err != nil {
		return err
	}
	damage, err := k.readDamage()
	if err != nil {
		return err
	}
	k.bonus = k.attackTerms(m)
	k.armour = k.armourTerms()
	k.concealment = k.concealmentTerms()
	if err := k.checkPosition(); err != nil {
		return err
	}
	a.Ruling.Formula, a.Ruling.Against = rules.Formula("d20", k.bonus), &k.armour

	var remark msg.Text
	p := k.chance()
	outcome, ok := a.Decide(a.Odds(map[string]float64{hit: p, miss: 1 - p}), func() (outcome string) {
		outcome, remark = k.roll()
		return outcome
	})
	if !ok {
		return nil
	}
	if !slices.ContainsFunc(a.Ruling.Odds, func(o game.Odds) bool { return o.ID == a.Correction.Outcome }) {
		a.Tell(remark) // it explains the dice, so it would contradict an outcome that the GM set
	}
	a.RemoveTag(a.Actor, "flat-footed")
	return k.deal(damage, outcome)
}

// prepare reads the situation and the weapon, and refuses what cannot be done.
func (k *attack) prepare(m *mechanic) (err error) {
	if k.Target == nil {
		return k.Words().Missing("target")
	}
	if k.Target == k.Actor {
		return k.Refuse("own-target")
	}
	for _, tag := range []string{"helpless", "stunned"} {
		if k.Actor.Has(tag) {
			return k.Refuse("cannot-act", "tag", k.Book.TagLabel(tag))
		}
	}
	if k.situation, err = m.situation(k.Act, k.Target); err != nil {
		return err
	}

	m.assume(k)
	if k.find(target, fullCover) != nil && !k.sharesTrench() {
		return k.Refuse("full-cover")
	}
	return k.chooseWeapon()
}

// assume adds the facts that the campaign's settings take for granted.
func (m *mechanic) assume(k *attack) {
	for i := range m.Circumstances {
		row := &m.Circumstances[i]
		unmoved := row.Rule == still && k.manner != melee && k.Book.Setting("stillness") == "assumed"
		unseen := row.Tag == "unseen" && k.Book.On("darkness-hides") && k.find(scene, blind).holds(k.Act)
		if (unmoved || unseen) && !k.has(row) && k.rival(row) == nil {
			k.situation = append(k.situation, fact{Circumstance: row})
		}
	}
}

// lands judges the d20, for both the odds and the roll. If the total did not
// decide, it also gives the key of a line that says what did.
func (k *attack) lands(face int) (landed bool, why string) {
	beats := face+k.bonus > k.armour || face+k.bonus == k.armour && k.Book.Setting("ties") == "attacker"
	isHelpless := k.find(target, helpless).holds(k.Act)
	switch {
	case face == 1 && (isHelpless || k.Book.On("natural-1")):
		return false, "natural-1"
	case isHelpless:
		return true, "helpless"
	case face == d20 && k.Book.On("natural-20"):
		return true, "natural-20"
	}
	return beats, ""
}

func (k *attack) spoils(face int) bool { return face <= k.concealment }

func (k *attack) chance() float64 {
	if k.astray {
		return 0
	}
	return share(d20, func(face int) bool { landed, _ := k.lands(face); return landed }) *
		share(d100, func(face int) bool { return !k.spoils(face) })
}

// share is the chance that one die passes test.
func share(sides int, test func(face int) bool) float64 {
	passed := 0
	for face := 1; face <= sides; face++ {
		if test(face) {
			passed++
		}
	}
	return float64(passed) / float64(sides)
}

func (k *attack) roll() (outcome string, remark msg.Text) {
	if k.astray {
		return miss, k.Line("astray", "position", k.Clause("position").Text)
	}
	face := k.Roll("attack", 1, d20)[0]
	k.Ruling.Total = new(face + k.bonus)
	landed, why := k.lands(face)
	if why != "" {
		remark = k.Line(why)
	}
	if !landed {
		return miss, remark
	}
	if k.concealment > 0 {
		if face := k.Roll("concealment", 1, d100)[0]; k.spoils(face) {
			return miss, k.Line("concealed", "face", face, "percent", k.concealment)
		}
	}
	return hit, remark
}
