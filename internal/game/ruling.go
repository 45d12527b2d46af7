package game

import (
	"slices"

	"arbiter/internal/dice"
	"arbiter/internal/msg"
)

// Ruling answers one declaration. It carries its own words, so it reads the
// same after its rulebook changes.
type Ruling struct {
	Source string  `json:"source"`
	Post   string  `json:"post,omitempty"`
	Kind   TagKind `json:"kind"`
	Actor  string  `json:"actor"`
	Move   Named   `json:"move"`
	Target string  `json:"target,omitempty"`
	// Said is what the actor tries, in the player's words, without the clauses.
	Said string `json:"said,omitempty"`
	// Spans account for every word of a tag that has more in it than clauses. They are for the GM.
	Spans []Span `json:"spans,omitempty"`
	// Weapon is the weapon or method named, and Intent the result hoped for.
	Weapon string `json:"weapon,omitempty"`
	Intent string `json:"intent,omitempty"`

	// Formula is how the roll was read: "2d6+1", "d100 ≤ 49".
	Formula string      `json:"formula,omitempty"`
	Terms   []Term      `json:"terms,omitempty"`
	Rolls   []dice.Roll `json:"rolls,omitempty"`
	// RollNames names Rolls by label, where a ruling has several: attack, armour.
	RollNames map[string]msg.Text `json:"roll_names,omitempty"`

	// A number is nil where the move has none.
	Total    *int `json:"total,omitempty"`
	Chance   *int `json:"chance,omitempty"`
	Against  *int `json:"against,omitempty"`
	Picks    *int `json:"picks,omitempty"`
	Damage   *int `json:"damage,omitempty"`
	Points   *int `json:"points,omitempty"`
	GMPoints *int `json:"gm_points,omitempty"`

	// Outcome is zero for odds alone, and for a move that has no outcomes.
	Outcome Named `json:"outcome,omitzero"`
	// Odds lists every outcome of the move, worst first. The GM may shift to any.
	Odds []Odds `json:"odds,omitempty"`
	// NoOdds is set when the odds were past the work budget; Odds then only names outcomes.
	NoOdds bool `json:"no_odds,omitempty"`
	// Result says what happens, in lines fit to post. Prompts are for the GM alone.
	Result  []msg.Text `json:"result,omitempty"`
	Prompts []msg.Text `json:"prompts,omitempty"`
	// Telling marks the lines of Result that give away somebody's numbers.
	Telling []Telling `json:"telling,omitempty"`
	// Choices are those that the ruling offers, answered or pending.
	Choices []Choice `json:"choices,omitempty"`
	Effects []Effect `json:"effects,omitempty"`
	// Sheet is a proposed sheet. It changes nothing until the GM accepts it.
	// For an actor already in the cast it holds only what was written: see Actor.Revised.
	Sheet *Actor `json:"sheet,omitempty"`

	Flags []string `json:"flags,omitempty"`
	// Changes says, for the reply, what the GM did to the ruling.
	Changes   []msg.Text `json:"changes,omitempty"`
	Cancelled bool       `json:"cancelled,omitempty"`
	Private   bool       `json:"private,omitempty"`
	// Bookkeeping marks one of the GM's moves that every game has. Its Said only repeats its effects.
	Bookkeeping bool `json:"bookkeeping,omitempty"`
	// Quiet marks an end of turn that only moved timers: no reply shows it.
	Quiet bool `json:"quiet,omitempty"`
}

// Telling is a line from which an actor's armour or hit points could be worked out.
type Telling struct {
	Of   string   `json:"of"`
	Line msg.Text `json:"line"`
}

// TellOf adds to the result a line that players do not get if the actor's numbers are the GM's.
func (r *Ruling) TellOf(actor string, line msg.Text) {
	if !line.IsZero() {
		r.Result, r.Telling = append(r.Result, line), append(r.Telling, Telling{actor, line})
	}
}

// Claimed flags a ruling that counts something which only the player's word backs.
const Claimed = "claimed"

// These flag a ruling made for no character. Its Actor is then the name of a player's account, or of a GM's.
const (
	ByAccount   = "account"
	ByGMAccount = "gm-account"
)

// Who names the actor for people. An account is called one, since anyone can register a character's name, or a GM's look-alike.
func (r Ruling) Who() msg.Text {
	switch {
	case slices.Contains(r.Flags, ByAccount):
		return msg.T("reply.account", "name", r.Actor)
	case slices.Contains(r.Flags, ByGMAccount):
		return msg.T("reply.gm-account", "name", r.Actor)
	}
	return msg.Raw(r.Actor)
}

// Named is an id with its name for people.
type Named struct {
	ID   string   `json:"id"`
	Name msg.Text `json:"name,omitzero"`
}

// Odds is the exact probability of an outcome.
type Odds struct {
	Named
	P float64 `json:"p"`
}

// Term is one summand of a ruling.
type Term struct {
	// ID is unique in the ruling and stable across recomputation; corrections use it.
	ID    string   `json:"id"`
	Label msg.Text `json:"label"`
	Value int      `json:"value"`
	// Working shows how Value came about: "7×2".
	Working string `json:"working,omitempty"`
	// Sum names what the term adds to, where that is not the roll or the chance:
	// armour class, harm, dice in a pool.
	Sum     msg.Text `json:"sum,omitzero"`
	Claimed bool     `json:"claimed,omitempty"`
	// Default marks a figure that the rulebook's own text does not give.
	Default bool `json:"default,omitempty"`
	// Off is a term that the GM struck out; ByGM one that the GM added or changed.
	Off  bool `json:"off,omitempty"`
	ByGM bool `json:"by_gm,omitempty"`
	// Secret marks a term for something that players do not know of.
	Secret bool `json:"secret,omitempty"`
	// Of names the actor whose armour the term is, or whose wound it adds up to.
	Of string `json:"of,omitempty"`
}

// Public returns the term as players see it. They need a secret one's figure to check the sum, but not its name.
func (t Term) Public() Term {
	if t.Secret {
		t.ID, t.Label, t.Working = "secret", msg.T("rules.secret-term"), ""
	}
	return t
}

// Choice is a decision that a ruling leaves to a player or to the GM.
type Choice struct {
	// ID is unique in the episode: the ruling's source, a slash and a name.
	ID string `json:"id"`
	// Kind is the rulebook's id for this sort of choice.
	Kind    string   `json:"kind,omitempty"`
	Actor   string   `json:"actor,omitempty"`
	ForGM   bool     `json:"for_gm,omitempty"`
	Prompt  msg.Text `json:"prompt"`
	Options []Option `json:"options"`
	Picks   int      `json:"picks"`
	// UpTo accepts fewer picks than allowed. An Optional choice is only an
	// offer: it never stays pending.
	UpTo     bool `json:"up_to,omitempty"`
	Optional bool `json:"optional,omitempty"`
	// Chosen holds option ids, and Pending is set until there is an answer.
	Chosen  []string `json:"chosen,omitempty"`
	Pending bool     `json:"pending,omitempty"`
	Private bool     `json:"private,omitempty"`
	// Move, Target, Names and Numbers let the mechanic finish the move in a later round.
	Target  string            `json:"target,omitempty"`
	Move    string            `json:"move,omitempty"`
	Names   map[string]string `json:"names,omitempty"`
	Numbers map[string]int    `json:"numbers,omitempty"`
}

// Option is one answer to a choice.
type Option struct {
	Named
	Aliases []string `json:"aliases,omitempty"`
	// Cost is how many picks it takes, if more than one. Repeat lets it be picked again.
	Cost   int  `json:"cost,omitempty"`
	Repeat bool `json:"repeat,omitempty"`
}

// Faces lists every face that the ruling used, in the order rolled.
func (r Ruling) Faces() []int {
	faces := []int{}
	for _, roll := range r.Rolls {
		faces = append(faces, roll.Faces...)
	}
	return faces
}

// Left is how many picks the options chosen so far have left.
func (c Choice) Left() int {
	left := c.Picks
	for _, option := range c.Options {
		for _, id := range c.Chosen {
			if id == option.ID {
				left -= max(option.Cost, 1)
			}
		}
	}
	return left
}
