package dice

import (
	"slices"
	"strconv"

	"arbiter/internal/msg"
)

// Roller says whose dice a roll used.
type Roller string

// Only Arbiter's own dice can be verified.
const (
	ByArbiter Roller = ""
	ByGM      Roller = "gm"
	ByForum   Roller = "forum"
)

// Roll is the start of one stream: dice of one size, thrown for one purpose.
type Roll struct {
	// Label is "source/purpose", with "~2", "~3" after it when a purpose is rolled anew.
	Label string `json:"label"`
	Sides int    `json:"sides"`
	Faces []int  `json:"faces"`
	// Fate is set for d3s whose faces read −1, 0 and 1.
	Fate bool `json:"fate,omitempty"`
	// Round names the key. It is 0 for private rolls and for others' dice.
	Round   int    `json:"round,omitempty"`
	Private bool   `json:"private,omitempty"`
	By      Roller `json:"by,omitempty"`
}

// Values returns the faces as they read.
func (r Roll) Values() []int {
	values := slices.Clone(r.Faces)
	for i, face := range values {
		values[i] = (&pool{fate: r.Fate}).value(face)
	}
	return values
}

// Die names the roll's die: "d6", "dF".
func (r Roll) Die() string {
	if r.Fate {
		return "dF"
	}
	return "d" + strconv.Itoa(r.Sides)
}

// Table holds the dice of one round.
type Table struct {
	Round      int
	Key        Key
	PrivateKey Key
	// Kept are the rolls of an undone approval. Their key is spent, so they are
	// replayed as they fell, and anything beyond them is rolled on Key. Private
	// rolls are kept only where their key is lost.
	Kept []Roll
	// Script, if not nil, gives every face in the order rolled, in place of the keys.
	Script *Script
}

// Script is a list of faces rolled by a person.
type Script struct {
	Faces []int
	used  int
}

// Cup rolls for one source (a tag's slot, a GM's action, a unit) and records
// what it rolled.
type Cup struct {
	table    *Table
	source   string
	private  bool
	entered  Script
	by       Roller
	rolls    []Roll
	purposes []string
	stream   stream
	err      error
	// first saves the allocations of a cup that makes one small roll, as most do.
	first struct {
		roll    [1]Roll
		purpose [1]string
		faces   [2]int
	}
}

// Cup returns a new cup. Cups of the same source roll the same dice. A source
// and a purpose hold only letters, digits, dots and hyphens: replies print them.
func (t *Table) Cup(source string, private bool) *Cup {
	c := &Cup{table: t, source: source, private: private}
	c.purposes = c.first.purpose[:0]
	return c
}

// Enter makes the cup use faces that someone else rolled, until they run out.
func (c *Cup) Enter(faces []int, by Roller) { c.entered, c.by = Script{Faces: faces}, by }

// Roll throws count dice on a stream of their own.
func (c *Cup) Roll(purpose string, count, sides int) []int {
	label := c.label(purpose)
	faces := make([]int, max(count, 0))
	for i := range faces {
		faces[i] = c.die(label, sides)
	}
	return faces
}

// label names a new stream for the purpose.
func (c *Cup) label(purpose string) string {
	label := c.source + "/" + purpose
	throw := 1
	for _, earlier := range c.purposes {
		if earlier == purpose {
			throw++
		}
	}
	c.purposes = append(c.purposes, purpose)
	if throw > 1 {
		label += "~" + strconv.Itoa(throw)
	}
	return label
}

// again throws one more die of the latest roll: an explosion or a reroll.
func (c *Cup) again() int {
	last := c.rolls[len(c.rolls)-1]
	return c.die(last.Label, last.Sides)
}

func (c *Cup) markFate(label string) {
	for i := range c.rolls {
		if c.rolls[i].Label == label {
			c.rolls[i].Fate = true
		}
	}
}

// Rolls lists what was thrown, in order.
func (c *Cup) Rolls() []Roll { return c.rolls }

// Err reports a script that ran out, or a given face that the die lacks. The
// faces returned after that mean nothing.
func (c *Cup) Err() error { return c.err }

func (c *Cup) die(label string, sides int) int {
	roll := Roll{Label: label, Sides: sides, Private: c.private}
	if c.entered.used < len(c.entered.Faces) {
		roll.By = c.by
		return c.record(roll, c.given(&c.entered, sides))
	}
	if c.table.Script != nil {
		roll.By = ByGM
		return c.record(roll, c.given(c.table.Script, sides))
	}
	if round, face, ok := c.kept(roll); ok {
		roll.Round = round
		return c.record(roll, face)
	}
	key := c.table.PrivateKey
	if !c.private {
		key, roll.Round = c.table.Key, c.table.Round
	}
	if c.stream.key != key || c.stream.label != label {
		c.stream = stream{key: key, label: label}
	}
	return c.record(roll, c.stream.roll(sides))
}

// kept returns the next face of a kept roll that this cup has not replayed yet.
func (c *Cup) kept(want Roll) (round, face int, ok bool) {
	for _, kept := range c.table.Kept {
		if kept.Label != want.Label || kept.Sides != want.Sides || kept.Private != c.private || kept.Round == 0 && !kept.Private {
			continue
		}
		used := 0
		if i := slices.IndexFunc(c.rolls, kept.sameStream); i >= 0 {
			used = len(c.rolls[i].Faces)
		}
		if used < len(kept.Faces) {
			return kept.Round, kept.Faces[used], true
		}
	}
	return 0, 0, false
}

func (c *Cup) given(s *Script, sides int) int {
	if c.err != nil {
		return 1
	}
	if s.used == len(s.Faces) {
		c.err = msg.Err("dice.ran-out", "given", len(s.Faces), "sides", sides)
		return 1
	}
	face := s.Faces[s.used]
	s.used++
	if face < 1 || face > sides {
		c.err = msg.Err("dice.no-such-face", "face", face, "sides", sides)
		return 1
	}
	return face
}

func (c *Cup) record(roll Roll, face int) int {
	if n := len(c.rolls); n == 0 {
		roll.Faces = c.first.faces[:0]
		c.rolls = append(c.first.roll[:0], roll)
	} else if !roll.sameStream(c.rolls[n-1]) {
		c.rolls = append(c.rolls, roll)
	}
	last := &c.rolls[len(c.rolls)-1]
	last.Faces = append(last.Faces, face)
	return face
}

func (r Roll) sameStream(other Roll) bool {
	return r.Label == other.Label && r.Round == other.Round && r.By == other.By
}
