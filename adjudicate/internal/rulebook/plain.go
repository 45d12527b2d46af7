package rulebook

import (
	"cmp"
	"maps"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Plain is what defines a move with no Go: one roll, its tiers, and effects.
// Formulas are expr expressions.
type Plain struct {
	// Roll is dice notation, and Add the formulas added to it, a term each.
	Roll string   `toml:"roll"`
	Add  []string `toml:"add"`
	// OtherRolls stand in for Roll: the first whose condition holds.
	OtherRolls []OtherRoll `toml:"rolls"`
	// Modifiers is "dice" where they add to the pool, and not to the total.
	Modifiers string `toml:"modifiers"`
	// BonusDice is the formula of a d100's extra tens dice, which are a penalty below 0.
	BonusDice string `toml:"bonus-dice"`
	// Opposed is the other side's roll.
	Opposed string `toml:"opposed"`
	// Again is "reroll" or "add" for a move that improves the actor's last roll, if that was of a move listed in After.
	// Repeat allows it more than once for a roll.
	Again  string   `toml:"again"`
	After  []string `toml:"after"`
	Repeat bool     `toml:"repeat"`
	// Against is the formula of a number to beat, which tiers can refer to.
	Against string `toml:"against"`
	// Under is for games in which low rolls are good: bonuses raise the number to beat, not the roll.
	Under    bool          `toml:"under"`
	Requires []Requirement `toml:"requires"`
	// Tiers are the outcomes, worst first.
	Tiers []Tier `toml:"tier"`
	// Effects happen whatever is rolled.
	Effects []Effect `toml:"effects"`
}

// OtherRoll is a roll for some case, such as advantage or an empty pool.
type OtherRoll struct {
	If   string `toml:"if"`
	Roll string `toml:"roll"`
}

// Table is rolled on by its name, or by an effect.
type Table struct {
	Entry
	Roll string `toml:"roll"`
	GM   bool   `toml:"gm"`
	Rows []Row  `toml:"row"`
}

// Row is what a table gives from some total up to the next row's.
type Row struct {
	From    *int     `toml:"from"`
	Text    msg.Text `toml:"text"`
	Effects []Effect `toml:"effects"`
}

// Clock fills up part by part. Text is said when it is full.
type Clock struct {
	Entry
	Size int      `toml:"size"`
	Text msg.Text `toml:"text"`
}

// Inherit fills in what a move that is "like" another leaves out. It does not chain.
func (b *Book) Inherit() {
	for i := range b.Moves {
		def := &b.Moves[i]
		if def.Like == "" {
			continue
		}
		model := Find(b.Moves, def.Like)
		if model == nil || model == def || model.Like != "" {
			b.Mistake(msg.T("rulebook.like", "move", def.Like), "move", def.ID, "like")
			continue
		}
		def.inherit(model)
	}
}

// inherit takes from a model whatever the move leaves out, bar its names and owners.
func (m *Move) inherit(model *Move) {
	m.GM, m.NoActor, m.Loose, m.Under = m.GM || model.GM, m.NoActor || model.NoActor, m.Loose || model.Loose, m.Under || model.Under
	m.Once, m.Roll, m.Against = cmp.Or(m.Once, model.Once), cmp.Or(m.Roll, model.Roll), cmp.Or(m.Against, model.Against)
	m.Goes, m.TakesTurn, m.OneTry = cmp.Or(m.Goes, model.Goes), cmp.Or(m.TakesTurn, model.TakesTurn), m.OneTry || model.OneTry
	m.OtherRolls = orElse(m.OtherRolls, model.OtherRolls)
	m.Modifiers, m.Opposed = cmp.Or(m.Modifiers, model.Modifiers), cmp.Or(m.Opposed, model.Opposed)
	m.BonusDice, m.Again, m.After = cmp.Or(m.BonusDice, model.BonusDice), cmp.Or(m.Again, model.Again), orElse(m.After, model.After)
	m.Repeat = m.Repeat || model.Repeat
	m.Clauses, m.Needs = slices.Concat(model.Clauses, m.Clauses), slices.Concat(model.Needs, m.Needs)
	m.Stats, m.Outcomes, m.Choices = orElse(m.Stats, model.Stats), orElse(m.Outcomes, model.Outcomes), orElse(m.Choices, model.Choices)
	m.Implies, m.Friendly = orElse(m.Implies, model.Implies), m.Friendly || model.Friendly
	m.Add, m.Requires = orElse(m.Add, model.Add), orElse(m.Requires, model.Requires)
	m.Tiers, m.Effects = orElse(m.Tiers, model.Tiers), orElse(m.Effects, model.Effects)
	m.Texts, m.Numbers = overlay(model.Texts, m.Texts), overlay(model.Numbers, m.Numbers)
}

func orElse[T any](own, model []T) []T {
	if own == nil {
		return model
	}
	return own
}

func overlay[V any](under, over map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, under)
	maps.Copy(all, over)
	return all
}

// Requirement refuses a move unless its formula holds.
type Requirement struct {
	If string `toml:"if"`
	// Else is the refusal that players may read, and Prompt follows it for the GM alone.
	Else   msg.Text `toml:"else"`
	Prompt msg.Text `toml:"prompt"`
}

// Tier is an outcome of a plain move. The best one whose From and If hold counts.
type Tier struct {
	ID      string   `toml:"id"`
	Name    msg.Text `toml:"name"`
	From    *int     `toml:"from"`
	If      string   `toml:"if"`
	Text    msg.Text `toml:"text"`
	Prompt  msg.Text `toml:"prompt"`
	Effects []Effect `toml:"effects"`
	// Choice is the id of a choice that the tier offers, with Picks picks (1 if left out).
	Choice string `toml:"choice"`
	Picks  int    `toml:"picks"`
}

// TierNamed names a tier, by the book's outcome of the same id if it has no name of its own.
func (b *Book) TierNamed(t Tier) game.Named {
	if outcome := Find(b.Outcomes, t.ID); outcome != nil && t.Name.IsZero() {
		return outcome.Named()
	}
	return Entry{ID: t.ID, Name: t.Name}.Named()
}

// Effect is one change from the closed list: exactly one of Change, Set, Tag,
// Untag, Give, Take, Tick and Table is filled in.
type Effect struct {
	// On is "actor" (if left out), "target" or "scene".
	On string `toml:"on"`
	If string `toml:"if"`

	Change string `toml:"change"`
	Set    string `toml:"set"`
	Tag    string `toml:"tag"`
	Untag  string `toml:"untag"`
	Give   string `toml:"give"`
	Take   string `toml:"take"`
	Tick   string `toml:"tick"`
	Table  string `toml:"table"`

	// By, To and Turns are numbers or formulas.
	By    any `toml:"by"`
	To    any `toml:"to"`
	Turns any `toml:"turns"`
}
