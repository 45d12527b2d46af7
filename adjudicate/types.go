package adjudicate

import (
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// The game as it stands.
type (
	State     = game.State
	Cast      = game.Cast
	Actor     = game.Actor
	Gender    = game.Gender
	ActorKind = game.ActorKind
	Item      = game.Item
	Place     = game.Place
	Choice    = game.Choice
	Subject   = game.Subject
	Secret    = game.Secret
	Handover  = game.Handover
	Alias     = game.Alias
	IDs       = game.IDs
	Renaming  = game.Renaming
	Option    = game.Option
)

// What is to be ruled.
type (
	Round       = game.Round
	Declaration = game.Declaration
	Author      = game.Author
	Tag         = game.Tag
	TagKind     = game.TagKind
	Reading     = game.Reading
	Correction  = game.Correction
	Modifier    = game.Modifier
	BattleCalls = game.BattleCalls
	EventCall   = game.EventCall
	UnitCall    = game.UnitCall
	Rewording   = game.Rewording
	Passage     = game.Passage
	Marked      = game.Marked
	Suggestion  = game.Suggestion
	Span        = game.Span
	Use         = game.Use
)

// What the rules answer.
type (
	Verdict    = game.Verdict
	Ruling     = game.Ruling
	Term       = game.Term
	Odds       = game.Odds
	Telling    = game.Telling
	Named      = game.Named
	Effect     = game.Effect
	EffectKind = game.EffectKind
	Change     = game.Change
	Problem    = game.Problem
	Finding    = game.Finding
)

// A battle, and a forecast of one.
type (
	Battle       = game.Battle
	BattleEvent  = game.BattleEvent
	OrderLine    = game.OrderLine
	Order        = game.Order
	Step         = game.Step
	Split        = game.Split
	Detachment   = game.Detachment
	Address      = game.Address
	Trigger      = game.Trigger
	SplitCall    = game.SplitCall
	UnitResult   = game.UnitResult
	UnitNote     = game.UnitNote
	Loss         = game.Loss
	Factor       = game.Factor
	Landmark     = game.Landmark
	Minefield    = game.Minefield
	Forecast     = game.Forecast
	UnitForecast = game.UnitForecast
)

// Dice. A round's come from its keys or, in a trial, from a script.
type (
	Dice       = dice.Table
	DiceKey    = dice.Key
	DiceScript = dice.Script
	Cup        = dice.Cup
	Roll       = dice.Roll
	Roller     = dice.Roller
)

// Text is worded in both languages, and Lang picks one.
type (
	Text = msg.Text
	Lang = msg.Lang
)

// The languages.
const (
	RU = msg.RU
	EN = msg.EN
)

// The kinds of tag.
const (
	ActionTag = game.ActionTag
	OddsTag   = game.OddsTag
	ChooseTag = game.ChooseTag
	RollTag   = game.RollTag
	SheetTag  = game.SheetTag
	OrdersTag = game.OrdersTag
)
