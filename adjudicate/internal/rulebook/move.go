package rulebook

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Move is something an actor can declare.
type Move struct {
	Entry
	About msg.Text `toml:"about"`
	// Like gives the move the rule of another one, and all of that one that it leaves out.
	Like string `toml:"like"`
	// GM refuses the move from a player. NoActor lets it be declared for nobody.
	GM      bool `toml:"gm"`
	NoActor bool `toml:"no-actor"`
	// Only keeps the move to the actors with one of these names or tags.
	Only []string `toml:"only"`
	// Once allows the move to an actor once in that period.
	Once Period `toml:"once"`
	// Goes takes the move out of the order of posting.
	Goes Timing `toml:"goes"`
	// TakesTurn says whether the move is the actor's action for the turn. Left out, a player's move with outcomes is.
	TakesTurn *bool `toml:"takes-turn"`
	// OneTry makes it a problem to try again what has just failed.
	OneTry bool `toml:"one-try"`

	// Clauses lists the ids or groups of the clauses that the move takes, beside
	// those that every move does. Needs lists those that it is refused without.
	Clauses []string `toml:"clauses"`
	Needs   []string `toml:"needs"`
	// Stats are the values that the move may roll. A clause may name one of them,
	// or any stat if the list is ["*"].
	Stats []string `toml:"stats"`
	// Loose lets words that nothing explains pass without a doubt.
	Loose bool `toml:"loose"`

	// Outcomes are ids of the book's outcomes, worst first.
	Outcomes []string `toml:"outcomes"`
	Choices  []Choice `toml:"choice"`
	// Texts come before the book's. The one keyed by an outcome is said when it falls.
	Texts map[string]msg.Text `toml:"text"`
	// Numbers are the move's figures, for its mechanic.
	Numbers map[string]int `toml:"numbers"`

	Wording
	Plain

	// Common marks the GM's bookkeeping moves, which every game has.
	Common bool `toml:"-"`
}

// Timing is where in a round a move is ruled.
type Timing string

// The timings. First sets the stage for the whole turn, Early reaches the actions of others, and nothing passes Between.
const (
	First   Timing = "first"
	Early   Timing = "early"
	Between Timing = "between"
)

// HasOutcomes reports whether the move can go well or badly.
func (m *Move) HasOutcomes() bool { return len(m.Outcomes)+len(m.Tiers) > 0 }

// IsAction reports whether the move takes the actor's turn.
func (m *Move) IsAction() bool {
	if m.TakesTurn != nil {
		return *m.TakesTurn
	}
	return !m.GM && m.HasOutcomes()
}

// Takes reports whether the move accepts the clause.
func (m *Move) Takes(c *Clause) bool {
	return c.Group == "all" || slices.Contains(m.Clauses, c.ID) || m.Need(c.ID) ||
		c.Group != "" && slices.Contains(m.Clauses, c.Group)
}

// Need reports whether the move is refused without the clause.
func (m *Move) Need(clause string) bool { return slices.Contains(m.Needs, clause) }

// Rolls reports whether a clause of the move may name the value bare.
func (m *Move) Rolls(v *Value) bool {
	return slices.Contains(m.Stats, v.ID) || v.Stat && slices.Contains(m.Stats, "*")
}

// OpenTo reports whether the move is one that the actor has.
func (m *Move) OpenTo(actor *game.Actor) bool {
	return len(m.Only) == 0 || actor != nil && slices.ContainsFunc(m.Only, func(owner string) bool {
		return actor.Has(owner) || words.Key(owner) == words.Key(actor.Name)
	})
}

// Wording says how a move is read when a sentence names it: "Стреляю в Культиста из лазгана".
type Wording struct {
	// Deeds are the cues that tell of the move, where a sentence does not name it.
	Deeds []string `toml:"deeds"`
	// Targets keeps those deeds to sentences that name an actor of one of these kinds.
	Targets []game.ActorKind `toml:"targets"`
	// Unsure makes it a doubt when the move is told by its deeds alone.
	Unsure bool `toml:"unsure"`
	// Friendly says that the target is more likely a player's character than not.
	Friendly bool `toml:"friendly"`
	// Implies lists the clauses and groups that such a sentence may give: by default, a
	// target that the move needs. A number that touches the move's name goes to
	// the first of them that holds one.
	Implies []string `toml:"implies"`
	// Yields lists the moves that win over this one: "прицеливаюсь и стреляю" is no plain shot.
	Yields []string `toml:"yields"`
	// Hints are words that suggest the move to the GM, but are too loose to name it.
	Hints []string `toml:"hints"`
}

func (m *Move) ImpliedClauses() []string {
	if m.Implies == nil && m.Need("target") {
		return []string{"target"}
	}
	return m.Implies
}

func (m *Move) IsHint(word string) bool {
	return slices.ContainsFunc(m.Hints, func(hint string) bool { return words.Same(hint, word) })
}
