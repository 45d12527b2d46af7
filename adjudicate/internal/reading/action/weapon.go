package action

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// UnknownWeapon is the code of the doubt that OtherWeapon returns.
const UnknownWeapon = "unknown-weapon"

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

// OtherWeapon returns a doubt if the tag's description seems to speak of a
// weapon other than the one that was counted.
func (w Words) OtherWeapon(counted msg.Text) (game.Problem, bool) {
	clause := rulebook.Find(w.Book.Clauses, "weapon")
	if clause == nil {
		return game.Problem{}, false
	}
	s, carried := phrase.SentenceOf(w.Said), itemIndex(w.carried())
	for at := range s.Spans {
		if !s.IsAmong(at, wielding) || s.IsAmong(at-1, phrase.Denials) {
			continue
		}
		named := s.ObjectOf(at)
		meant := carriedIn(named, carried)
		if len(named.Spans) == 0 || meant == counted.EN || meant == "" && w.isNoWeapon(named) {
			continue
		}
		last := len(named.Spans) - 1
		var suggestion *game.Reading
		meant = cmp.Or(meant, carried.Nearest(named.Phrase(0, last+1)), counted.EN)
		if w.Move.Takes(clause) && slices.Contains(w.Actor.Items, meant) {
			suggestion = w.withClause(clause, meant)
		}
		written := phrase.Short(s.Text[s.Spans[at].Start:named.Spans[last].End])
		return w.Problem(UnknownWeapon, msg.T("rules.unknown-weapon", "words", written, "weapon", counted), suggestion), true
	}
	return game.Problem{}, false
}

// carriedIn returns the first item that a word of the sentence names, or "".
func carriedIn(s phrase.Sentence, carried *words.Index[string]) string {
	for at := range s.Spans {
		if name, _ := s.NameAt(at, carried, ""); name != "" {
			return name
		}
	}
	return ""
}

// isNoWeapon reports whether the words are known as something else: a comrade, a place, a circumstance.
func (w Words) isNoWeapon(s phrase.Sentence) bool {
	if w.actors().Find(s.Phrase(0, 1)) != nil {
		return true
	}
	var known words.Index[bool]
	for _, name := range noWeapons {
		known.Add(name, true)
	}
	for _, place := range w.State.Places {
		for _, name := range place.Names() {
			known.Add(name, true)
		}
	}
	for at := range s.Spans {
		if known.Find(s.Phrase(at, 1)) != nil {
			return true
		}
	}
	return s.LongestAt(0, phrase.LongestPhrase, func(text string) bool { return w.Book.Names.Clauses.FindWhole(text) != nil }) > 0
}
