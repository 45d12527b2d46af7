package game

import "arbiter/internal/msg"

// Kit is what players need on the forum to take part: how to declare, and their sheets. It holds nothing secret.
type Kit struct {
	Lang  msg.Lang
	Rules msg.Text
	// Moves are those that anybody may declare.
	Moves []msg.Text
	// Sheets has one with no name while nobody has a character, to hold the examples.
	Sheets []KitSheet
	// Orders has a ready tag for each side, and Odds and Roll one of their kinds.
	Orders     []string
	Odds, Roll string
	// Target is the word that stands for a target's name, if any tag has it.
	Target string
}

// KitSheet is a player's character, with tags that are ready to post.
type KitSheet struct {
	Name          string
	Players       []string
	Stats, Values []Figure
	Traits        []msg.Text
	Gear          []Gear
	Tags          []string
}

// Figure is a number on a sheet.
type Figure struct {
	Name  msg.Text
	Value int
}

// Gear is so many of an item.
type Gear struct {
	Name    string
	Count   int
	Figures []Figure
	Traits  []msg.Text
}
