package wargame

import (
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Section is the [wargame] table of a rulebook. model.toml and vocabulary.toml
// hold the built-in one, and explain its keys.
type Section struct {
	Model       model                 `toml:"model"`
	Multipliers map[string]multiplier `toml:"multipliers"`
	Types       map[string]unitType   `toml:"types"`
	Terrain     map[string]terrain    `toml:"terrain"`
	Weather     map[string]weather    `toml:"weather"`
	Events      map[string]eventKind  `toml:"events"`
	Moves       map[string]moveWords  `toml:"moves"`
	Words       map[string]patterns   `toml:"words"`

	ready *Rules
}

type model struct {
	Strength      int     `toml:"strength"`
	Quality       int     `toml:"quality"`
	Morale        int     `toml:"morale"`
	QualityStep   float64 `toml:"quality-step"`
	MoraleStep    float64 `toml:"morale-step"`
	Swing         float64 `toml:"swing"`
	BeatenLoss    float64 `toml:"beaten-loss"`
	BeatenRatio   float64 `toml:"beaten-ratio"`
	NerveLoss     float64 `toml:"nerve-loss"`
	Nerve         int     `toml:"nerve"`
	Work          int     `toml:"work"`
	Guarded       int     `toml:"guarded"`
	TrappedLoss   float64 `toml:"trapped-loss"`
	Deepest       int     `toml:"deepest"`
	WorstShortage int     `toml:"worst-shortage"`
}

type multiplier struct {
	Name  msg.Text `toml:"name"`
	Times float64  `toml:"times"`
}

type unitType struct {
	patterns
	Name  msg.Text `toml:"name"`
	Speed float64  `toml:"speed"`
	// Range is how far it shells and supports, and Sight how far it scouts.
	// One that Flies reaches everywhere.
	Range       int  `toml:"range"`
	Sight       int  `toml:"sight"`
	Flies       bool `toml:"flies"`
	ClearsMines bool `toml:"clears-mines"`
	// Fire and Exposure are by cause of loss; Knack and Reads by move.
	Fire     map[string]float64 `toml:"fire"`
	Exposure map[string]float64 `toml:"exposure"`
	Knack    map[string]int     `toml:"knack"`
	Reads    map[string]string  `toml:"reads"`
}

type terrain struct {
	patterns
	Name       msg.Text `toml:"name"`
	Cost       float64  `toml:"cost"`
	Cover      float64  `toml:"cover"`
	Crossing   float64  `toml:"crossing"`
	Impassable bool     `toml:"impassable"`
	Supplies   bool     `toml:"supplies"`
	Ruined     string   `toml:"ruined"`
	Colour     string   `toml:"colour"`
}

type weather struct {
	Name msg.Text           `toml:"name"`
	Fire map[string]float64 `toml:"fire"`
}

type eventKind struct {
	Name  msg.Text `toml:"name"`
	Text  msg.Text `toml:"text"`
	Faces []int    `toml:"faces"`
	// Weather replaces the scene's; "clear" leaves it none.
	Weather  string `toml:"weather"`
	Morale   int    `toml:"morale"`
	Shortage int    `toml:"shortage"`
	Reveals  bool   `toml:"reveals"`
	Destroys bool   `toml:"destroys"`
	Arrives  bool   `toml:"arrives"`
	// Radius spreads an event in a sector to the sectors around it.
	Radius int `toml:"radius"`
}

// patterns are called aliases in a file, since those are added to when it is extended.
type patterns struct {
	Aliases []string `toml:"aliases"`
}

type moveWords struct {
	Name msg.Text `toml:"name"`
	patterns
	Nouns patterns `toml:"nouns"`
}

// The moves.
const (
	march         = "move"
	attack        = "attack"
	counterattack = "counterattack"
	defend        = "defend"
	support       = "support"
	bombard       = "bombard"
	airstrike     = "airstrike"
	mine          = "mine"
	recon         = "recon"
	sabotage      = "sabotage"
	retreat       = "retreat"
	hold          = "hold"
)

var moves = []string{march, attack, counterattack, defend, support, bombard, airstrike, mine, recon, sabotage, retreat, hold}

// The causes of loss, beside bombard and airstrike.
const (
	assault = "assault"
	flak    = "flak"
	mines   = "mines"
	trapped = "trapped"
)

// clearSky is the weather that is none.
const clearSky = "clear"

func (s *Section) move(id string) game.Named { return game.Named{ID: id, Name: s.Moves[id].Name} }

func (s *Section) factor(id string) game.Factor {
	return game.Factor{Label: s.Multipliers[id].Name, Times: s.Multipliers[id].Times}
}
