package rules

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

var (
	// wielding words may lead to a weapon. "From" nearly always leads to a place.
	wielding = []string{"из", "with", "using"}
	// noWeapons are what else follows them in an attack: where it comes from, how
	// it is made, and words for whatever weapon is at hand.
	noWeapons = strings.Fields(`
		укрытие засада окно окоп траншея воронка угол дверь проём люк коридор комната дом здание башня машина кабина седло
		кусты заросли лес тень темнота тьма дым туман глубина тыл толпа строй положение позиция упор стойка плечо сил силы
		оружие ствол него неё них чего всего
		it him her them me us all everything care caution force might strength fury rage shout cry roar
		hand cover surprise weapon gun`)
)

// DoubtWeapon is for a mechanic that has picked a weapon since no clause names
// one. It tells the GM if the tag's sentence seems to speak of another.
func (a *Act) DoubtWeapon(counted msg.Text) {
	const code = "unknown-weapon"
	clause := Find(a.Book.Clauses, "weapon")
	if clause == nil || a.Has(clause.ID) || slices.ContainsFunc(a.problems, func(p game.Problem) bool { return p.Code == code }) {
		return
	}
	s, carried := sentenceOf(a.Ruling.Said), a.itemIndex(a.carried())
	for at := range s.spans {
		if !s.isAmong(at, wielding) || s.isAmong(at-1, denials) {
			continue
		}
		named := s.objectOf(at)
		meant := carriedIn(named, carried)
		if len(named.spans) == 0 || meant == counted.EN || meant == "" && a.isNoWeapon(named) {
			continue
		}
		last := len(named.spans) - 1
		var suggestion *game.Reading
		if meant = cmp.Or(meant, carried.Nearest(named.phrase(0, last+1)), counted.EN); a.Move.Takes(clause) && slices.Contains(a.Actor.Items, meant) {
			suggestion = a.withClause(clause, meant)
		}
		a.Doubt(code, msg.T("rules.unknown-weapon", "words", Short(s.text[s.spans[at].start:named.spans[last].end]), "weapon", counted), suggestion)
		return
	}
}

// carriedIn returns the first item that a word of the sentence names, or "".
func carriedIn(s sentence, carried *words.Index[string]) string {
	for at := range s.spans {
		if name, _ := s.nameAt(at, carried, ""); name != "" {
			return name
		}
	}
	return ""
}

// isNoWeapon reports whether the words are known as something else: a comrade, a place, a circumstance.
func (a *Act) isNoWeapon(s sentence) bool {
	if a.round.actors().Find(s.phrase(0, 1)) != nil {
		return true
	}
	var known words.Index[bool]
	for _, name := range noWeapons {
		known.Add(name, true)
	}
	for _, place := range a.State.Places {
		for _, name := range place.Names() {
			known.Add(name, true)
		}
	}
	for at := range s.spans {
		if known.Find(s.phrase(at, 1)) != nil {
			return true
		}
	}
	return s.longestAt(0, longestPhrase, func(phrase string) bool { return a.Book.names.clauses.FindWhole(phrase) != nil }) > 0
}
