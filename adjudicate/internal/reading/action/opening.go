package action

import (
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/words"
)

// opening reads the sentence that opens a tag, once its move is known.
type opening struct{ Words }

// implied walks the sentence. A name counts if it follows the move's name,
// another name that counts, or a preposition that suits it.
func (o opening) implied(s phrase.Sentence) (found []Given) {
	var last *rulebook.Clause
	governed := false
	for at := 0; at < len(s.Spans); {
		g, length := o.impliedAt(s, at, governed, last)
		if length == 0 && s.IsAmong(at, phrase.Denials) {
			governed, at = false, at+3
			continue
		}
		if length > 0 {
			g.Written = s.Phrase(at, length)
			found, last = append(found, g), g.Clause
		}
		// The move's name may hold the name of an item: "бросаю гранату".
		length = max(length, s.LongestAt(at, o.Book.Names.Longest, o.namesMove))
		governed = length > 0 || governed && s.IsAmong(at, phrase.Towards, phrase.Using, phrase.Filling)
		at += max(length, 1)
	}
	return found
}

// namesMove is true of the move's own names and hints, and those of moves that yield to it.
func (o opening) namesMove(text string) bool {
	return o.Move.IsHint(text) ||
		slices.ContainsFunc(o.Book.Names.Moves.FindWhole(text), func(m *rulebook.Move) bool {
			return m == o.Move || slices.Contains(m.Yields, o.Move.ID)
		})
}

// impliedAt reads the clause that starts at this word, if any, and says how many words it takes.
func (o opening) impliedAt(s phrase.Sentence, at int, governed bool, last *rulebook.Clause) (Given, int) {
	before := at - 1
	for s.IsAmong(before, phrase.Filling) {
		before--
	}
	follows, numbered := governed && !s.IsAmong(before, phrase.Using), false
	for _, id := range o.Move.ImpliedClauses() {
		c := rulebook.Find(o.Book.Clauses, id)
		g, length := Given{Clause: c}, 0
		switch c.Kind {
		case rulebook.Number:
			if g.Text, length = o.numberAt(s, at, c, !numbered && governed); length == 0 && c.Default != nil && follows {
				g.Text, length = strconv.Itoa(*c.Default), s.LongestAt(at, o.Book.Names.Longest, o.namer(c))
			}
			numbered = true
		case rulebook.OneActor:
			if follows || s.IsAmong(before, phrase.Aiming) || o.fightsWith(s, before) {
				g.Text, length = s.NameAt(at, o.actors(), o.ActorName)
			}
		case rulebook.Anything, rulebook.Actors:
			if follows && last == c || o.namer(c)(s.Phrase(at-1, 1)) || o.namer(c)(s.Phrase(at-2, 2)) {
				g.Text, length = s.NameAt(at, o.actors(), o.ActorName)
			}
		case rulebook.OneItem, rulebook.Items:
			if governed || s.IsAmong(before, phrase.Using) || o.namesMove(s.Phrase(at+1, 1)) {
				g.Text, length = o.itemAt(s, at)
			}
		case rulebook.Flag, "":
			length = s.LongestAt(at, o.Book.Names.Longest, o.namer(c))
		default: // free text cannot be told from the sentence around it
		}
		if length > 0 {
			return g, length
		}
	}
	return Given{}, 0
}

// itemAt also finds an item that the actor lacks, which is then refused and not swapped for another.
func (o opening) itemAt(s phrase.Sentence, at int) (name string, length int) {
	if name, length = s.NameAt(at, itemIndex(o.carried()), ""); length > 0 {
		return name, length
	}
	return s.NameAt(at, itemIndex(o.State.Items), "")
}

// fightsWith tells "драка с лешим" from "стреляю с Грегором": a plain attack is made beside someone.
func (o opening) fightsWith(s phrase.Sentence, at int) bool {
	if !s.IsAmong(at, phrase.Together) || o.Move.Yields != nil || !o.Move.Need("target") {
		return false
	}
	for length := range o.Book.Names.Longest {
		if o.namesMove(s.Phrase(at-length-1, length+1)) {
			return true
		}
	}
	return false
}

func (o opening) namer(c *rulebook.Clause) func(text string) bool {
	return func(text string) bool { return slices.Contains(o.Book.Names.Clauses.FindWhole(text), c) }
}

// numberAt reads "8 метров", "дистанция 8" or a number beside the move's name: "стресс +2", "теряет 2 морали".
func (o opening) numberAt(s phrase.Sentence, at int, c *rulebook.Clause, mayBeBare bool) (number string, length int) {
	if _, ok := phrase.ReadNumber(s.Phrase(at, 1)); !ok {
		return "", 0
	}
	number = s.Phrase(at, 1)
	rest := []rune(s.Text[:s.Spans[at].Start])
	if len(rest) > 0 && words.IsDash(rest[len(rest)-1]) && (c.Min == nil || *c.Min < 0) {
		number = "-" + number
	}
	previous, next := s.Phrase(at-1, 1), s.Phrase(at+1, 1)
	amount := o.Move.GM && (mayBeBare || o.namesMove(next) || o.namesMove(previous+" "+next))
	switch {
	case o.namer(c)(next):
		return number, 2
	case amount || o.namer(c)(previous):
		return number, 1
	}
	return "", 0
}
