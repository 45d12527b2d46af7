package game

import (
	"cmp"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/msg"
)

// TagKind is which of the players' tags was used.
type TagKind string

// Kinds of tag.
const (
	ActionTag TagKind = "action"
	OddsTag   TagKind = "odds"
	ChooseTag TagKind = "choose"
	OrdersTag TagKind = "orders"
	RollTag   TagKind = "roll"
	SheetTag  TagKind = "sheet"
)

// TagNames are a campaign's own names for tags. A name that goes in square brackets takes the place of
// the usual ones. One that opens a line, such as "Заявка:" or "((", works beside them.
type TagNames map[TagKind][]string

// DoubledBrackets are those that a campaign can make a tag, with what closes each.
var DoubledBrackets = map[string]string{"((": "))", "[[": "]]", "{{": "}}"}

// OpensLine reports whether a tag's name is a label or doubled brackets.
func OpensLine(name string) bool { return strings.HasSuffix(name, ":") || DoubledBrackets[name] != "" }

// Bracketed returns the campaign's names for a tag that go in square brackets.
func (n TagNames) Bracketed(kind TagKind) (names []string) {
	for _, name := range n[kind] {
		if !OpensLine(name) {
			names = append(names, name)
		}
	}
	return names
}

// Reading is what a tag says, or is taken to say.
type Reading struct {
	Kind TagKind `json:"kind"`
	// Actor is the name after "=", as written; for orders, the side.
	Actor string `json:"actor,omitempty"`
	Text  string `json:"text"`
}

// Tag is a tag as found in a post.
type Tag struct {
	Reading
	// Private is set inside a forum's hidden text.
	Private bool `json:"private,omitempty"`
	// Mask is the name that the post wears. It only chooses among the account's characters.
	Mask string `json:"mask,omitempty"`
	// ForumDice are faces from the forum's own roller: the player's claim.
	ForumDice []int `json:"forum_dice,omitempty"`
	// Flaw is set for a tag that cannot be ruled as written: misspelt, unclosed,
	// empty or too long. Reading is then the best guess, and is not acted on.
	Flaw *Problem `json:"flaw,omitempty"`
	// Doubt is set for a tag that is miswritten, but so plainly meant that it is ruled.
	Doubt *Problem `json:"doubt,omitempty"`
}

// Declaration is a tag put before the rules.
type Declaration struct {
	Tag
	// Source is its permanent slot and names its dice: "p123.1" for the first
	// tag seen in post 123, "gm4" for an action that the GM declared in a draft.
	Source     string     `json:"source"`
	Post       string     `json:"post,omitempty"`
	Author     Author     `json:"author"`
	Correction Correction `json:"correction,omitzero"`
}

// Correction is what the GM changed about one declaration. It never changes a
// die that Arbiter rolled.
type Correction struct {
	// Reading replaces the tag's own: a suggestion accepted, or the GM's wording.
	Reading *Reading `json:"reading,omitempty"`
	// Values gives terms other values, and Off strikes terms out; both by term id.
	Values map[string]int `json:"values,omitempty"`
	Off    []string       `json:"off,omitempty"`
	// Added are modifiers of the GM's own.
	Added []Modifier `json:"added,omitempty"`
	// Outcome replaces what the dice gave, with all that follows from it.
	Outcome string `json:"outcome,omitempty"`
	// NoDice settles the ruling as Outcome with no roll.
	NoDice bool `json:"no_dice,omitempty"`
	// Dice were rolled by DiceBy, and are used before any of Arbiter's.
	Dice   []int       `json:"dice,omitempty"`
	DiceBy dice.Roller `json:"dice_by,omitempty"`
	// Picks answers the ruling's choices: option ids by choice id.
	Picks map[string][]string `json:"picks,omitempty"`
	// Cancelled keeps the ruling in the reply, marked, with no dice or effects.
	Cancelled bool `json:"cancelled,omitempty"`
	// Waived holds the codes of the problems that the GM has waved through.
	Waived []string `json:"waived,omitempty"`
	// Members correct the several rulings of a declaration for a group, by their sources.
	Members map[string]Correction `json:"members,omitempty"`
}

// For returns the correction of one ruling of the declaration. A group shares its wording and what is waived.
func (c Correction) For(source string) Correction {
	if source == DeclarationOf(source) {
		return c
	}
	own := c.Members[source]
	own.Reading, own.Waived, own.Cancelled = c.Reading, c.Waived, c.Cancelled || own.Cancelled
	return own
}

// IsZero reports whether nothing is corrected. One that was emptied is then stored as one never made.
func (c Correction) IsZero() bool {
	lists := len(c.Values) + len(c.Off) + len(c.Added) + len(c.Dice) + len(c.Picks) + len(c.Waived) + len(c.Members)
	return lists == 0 && c.Reading == nil && c.Outcome == "" && c.DiceBy == dice.ByArbiter && !c.NoDice && !c.Cancelled
}

// Modifier is a named bonus or penalty.
type Modifier struct {
	Label string `json:"label"`
	Value int    `json:"value"`
}

// RuleFailed is the code of a problem that is the fault of the rules, not of the post.
const RuleFailed = "rule-failed"

// Problem is something that could not be ruled, or was ruled with a doubt.
type Problem struct {
	Code    string   `json:"code"`
	Source  string   `json:"source,omitempty"`
	Post    string   `json:"post,omitempty"`
	Message msg.Text `json:"message"`
	// Public, if set, is what a player is told in place of Message, which then has words for the GM alone.
	Public msg.Text `json:"public,omitzero"`
	// Suggestion is the nearest valid reading of the whole tag, for the GM to accept.
	Suggestion *Reading `json:"suggestion,omitempty"`
	Private    bool     `json:"private,omitempty"`
	// Waivable marks a matter of turns, which the GM can wave through.
	Waivable bool `json:"waivable,omitempty"`
}

// Prompting returns the problem with what the GM can do about it, which no player is told.
func (p Problem) Prompting(prompt msg.Text) Problem {
	if !prompt.IsZero() {
		p.Public, p.Message = p.Message, msg.Join([]msg.Text{p.Message, prompt}, " ")
	}
	return p
}

// ForPlayer returns the problem without the words that are for the GM.
func (p Problem) ForPlayer() Problem {
	p.Message, p.Public = cmp.Or(p.Public, p.Message), msg.Text{}
	return p
}
