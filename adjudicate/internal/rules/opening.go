package rules

import (
	"slices"
	"strconv"

	"arbiter/internal/words"
)

// Wording says how a move is read when a sentence names it: "Стреляю в Культиста из лазгана".
type Wording struct {
	// Implies lists the clauses that such a sentence may give: by default, a
	// target that the move needs. A number that touches the move's name goes to
	// the first of them that holds one.
	Implies []string `toml:"implies"`
	// Yields lists the moves that win over this one: "прицеливаюсь и стреляю" is no plain shot.
	Yields []string `toml:"yields"`
	// Hints are words that suggest the move to the GM, but are too loose to name it.
	Hints []string `toml:"hints"`
}

func (m *Move) implied() []string {
	if m.Implies == nil && m.Need("target") {
		return []string{"target"}
	}
	return m.Implies
}

// longestPhrase is the most words of an actor's or an item's name that a sentence is searched for.
const longestPhrase = 4

// Small words that tie a name to the verb. Any other, as in "стреляю, прикрывая Грегора", cuts it off.
var (
	aiming   = []string{"в", "во", "по", "at"}
	towards  = append([]string{"на", "к", "ко", "против", "to", "on", "against"}, aiming...)
	together = []string{"с", "со", "за", "with", "after"}
	using    = []string{"из", "with", "using", "from"}
	denials  = append([]string{"без", "no"}, negations...)
	filling  = []string{"и", "and", "the", "a", "an", "my", "своего", "своей", "своим", "свой", "свою"}
)

// readOpening takes from the sentence that names the move the clauses that the
// tag leaves out. It takes none of which the sentence offers two.
func (a *Act) readOpening() error {
	if a.Move.implied() == nil {
		return nil
	}
	found := a.implied(sentenceOf(a.Ruling.Said))
	stated := slices.Clone(a.Given)
	for _, g := range found {
		differs := func(other Given) bool { return other.Clause == g.Clause && other.Text != g.Text }
		if slices.ContainsFunc(stated, func(other Given) bool { return other.Clause == g.Clause }) || g.GM && !a.Author.GM ||
			g.Kind != Items && g.Kind != Actors && slices.ContainsFunc(found, differs) {
			continue
		}
		if err := a.takeImplied(g); err != nil {
			return err
		}
	}
	return nil
}

func (a *Act) takeImplied(g Given) error {
	if err := a.resolve(&g); err != nil {
		return err
	}
	if g.Kind == Items || g.Kind == Actors {
		a.Given = append(a.Given, g)
		return nil
	}
	return a.give(g)
}

// implied walks the sentence. A name counts if it follows the move's name,
// another name that counts, or a preposition that suits it.
func (a *Act) implied(s sentence) (found []Given) {
	var last *Clause
	governed := false
	for at := 0; at < len(s.spans); {
		g, length := a.impliedAt(s, at, governed, last)
		if length == 0 && s.isAmong(at, denials) {
			governed, at = false, at+3
			continue
		}
		if length > 0 {
			g.Written = s.phrase(at, length)
			found, last = append(found, g), g.Clause
		}
		// The move's name may hold the name of an item: "бросаю гранату".
		length = max(length, s.longestAt(at, a.Book.names.longest, a.namesMove))
		governed = length > 0 || governed && s.isAmong(at, towards, using, filling)
		at += max(length, 1)
	}
	return found
}

// namesMove is true of the move's own names and hints, and those of moves that yield to it.
func (a *Act) namesMove(phrase string) bool {
	return a.Move.isHint(phrase) ||
		slices.ContainsFunc(a.Book.names.moves.FindWhole(phrase), func(m *Move) bool { return m == a.Move || slices.Contains(m.Yields, a.Move.ID) })
}

// impliedAt reads the clause that starts at this word, if any, and says how many words it takes.
func (a *Act) impliedAt(s sentence, at int, governed bool, last *Clause) (Given, int) {
	before := at - 1
	for s.isAmong(before, filling) {
		before--
	}
	follows, numbered := governed && !s.isAmong(before, using), false
	for _, id := range a.Move.implied() {
		c := Find(a.Book.Clauses, id)
		g, length := Given{Clause: c}, 0
		switch c.Kind {
		case Number:
			if g.Text, length = a.numberAt(s, at, c, !numbered && governed); length == 0 && c.Default != nil && follows {
				g.Text, length = strconv.Itoa(*c.Default), s.longestAt(at, a.Book.names.longest, a.namer(c))
			}
			numbered = true
		case OneActor:
			if follows || s.isAmong(before, aiming) || a.fightsWith(s, before) {
				g.Text, length = s.nameAt(at, a.round.actors(), a.Ruling.Actor)
			}
		case Anything, Actors:
			if follows && last == c || a.namer(c)(s.phrase(at-1, 1)) || a.namer(c)(s.phrase(at-2, 2)) {
				g.Text, length = s.nameAt(at, a.round.actors(), a.Ruling.Actor)
			}
		case OneItem, Items:
			if governed || s.isAmong(before, using) || a.namesMove(s.phrase(at+1, 1)) {
				g.Text, length = a.itemAt(s, at)
			}
		case Flag, "":
			length = s.longestAt(at, a.Book.names.longest, a.namer(c))
		default: // free text cannot be told from the sentence around it
		}
		if length > 0 {
			return g, length
		}
	}
	return Given{}, 0
}

// itemAt also finds an item that the actor lacks, which is then refused and not swapped for another.
func (a *Act) itemAt(s sentence, at int) (name string, length int) {
	if name, length = s.nameAt(at, a.itemIndex(a.carried()), ""); length > 0 {
		return name, length
	}
	return s.nameAt(at, a.itemIndex(a.State.Items), "")
}

// fightsWith tells "драка с лешим" from "стреляю с Грегором": a plain attack is made beside someone.
func (a *Act) fightsWith(s sentence, at int) bool {
	if !s.isAmong(at, together) || a.Move.Yields != nil || !a.Move.Need("target") {
		return false
	}
	for length := range a.Book.names.longest {
		if a.namesMove(s.phrase(at-length-1, length+1)) {
			return true
		}
	}
	return false
}

func (a *Act) namer(c *Clause) func(phrase string) bool {
	return func(phrase string) bool { return slices.Contains(a.Book.names.clauses.FindWhole(phrase), c) }
}

// numberAt reads "8 метров", "дистанция 8" or a number beside the move's name: "стресс +2", "теряет 2 морали".
func (a *Act) numberAt(s sentence, at int, c *Clause, mayBeBare bool) (number string, length int) {
	if _, ok := ReadNumber(s.phrase(at, 1)); !ok {
		return "", 0
	}
	number = s.phrase(at, 1)
	if rest := []rune(s.text[:s.spans[at].start]); len(rest) > 0 && words.IsDash(rest[len(rest)-1]) && (c.Min == nil || *c.Min < 0) {
		number = "-" + number
	}
	previous, next := s.phrase(at-1, 1), s.phrase(at+1, 1)
	amount := a.Move.GM && (mayBeBare || a.namesMove(next) || a.namesMove(previous+" "+next))
	switch {
	case a.namer(c)(next):
		return number, 2
	case amount || a.namer(c)(previous):
		return number, 1
	}
	return "", 0
}
