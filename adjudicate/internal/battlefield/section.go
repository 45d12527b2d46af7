package battlefield

import (
	"slices"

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
	Ages        map[string]age        `toml:"ages"`
	Weather     map[string]weather    `toml:"weather"`
	Events      map[string]EventKind  `toml:"events"`
	Moves       map[string]moveWords  `toml:"moves"`
	Words       map[string]Patterns   `toml:"words"`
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

// An age groups the types and terrains of one time or world, for the map's editor.
type age struct {
	Name    msg.Text `toml:"name"`
	Types   []string `toml:"types"`
	Terrain []string `toml:"terrain"`
}

type multiplier struct {
	Name  msg.Text `toml:"name"`
	Times float64  `toml:"times"`
}

type unitType struct {
	Patterns
	Name msg.Text `toml:"name"`
	// Like is the broader type that it is a kind of.
	Like  string  `toml:"like"`
	Speed float64 `toml:"speed"`
	// Range is how far it shells and supports, and Sight how far it scouts.
	// One that Flies reaches everywhere.
	Range       int  `toml:"range"`
	Sight       int  `toml:"sight"`
	Flies       bool `toml:"flies"`
	ClearsMines bool `toml:"clears-mines"`
	// One that Floats keeps to navigable sectors, and one that is Spacefaring knows no weather.
	Floats      bool `toml:"floats"`
	Spacefaring bool `toml:"spacefaring"`
	// Fire and Exposure are by cause of loss; Knack and Reads by move.
	Fire     map[string]float64 `toml:"fire"`
	Exposure map[string]float64 `toml:"exposure"`
	Knack    map[string]int     `toml:"knack"`
	Reads    map[string]string  `toml:"reads"`
}

type terrain struct {
	Patterns
	Name       msg.Text `toml:"name"`
	Cost       float64  `toml:"cost"`
	Cover      float64  `toml:"cover"`
	Crossing   float64  `toml:"crossing"`
	Impassable bool     `toml:"impassable"`
	Navigable  bool     `toml:"navigable"`
	Supplies   bool     `toml:"supplies"`
	Ruined     string   `toml:"ruined"`
	Colour     string   `toml:"colour"`
}

type weather struct {
	Name msg.Text           `toml:"name"`
	Fire map[string]float64 `toml:"fire"`
}

type EventKind struct {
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

// Patterns are called aliases in a file, since those are added to when it is extended.
type Patterns struct {
	Aliases []string `toml:"aliases"`
}

type moveWords struct {
	Name msg.Text `toml:"name"`
	Patterns
	Nouns Patterns `toml:"nouns"`
}

// The moves.
const (
	March         = "move"
	Attack        = "attack"
	Counterattack = "counterattack"
	Defend        = "defend"
	Support       = "support"
	Bombard       = "bombard"
	Airstrike     = "airstrike"
	Mine          = "mine"
	Recon         = "recon"
	Sabotage      = "sabotage"
	Retreat       = "retreat"
	Hold          = "hold"
	Join          = "join"
)

var Moves = []string{March, Attack, Counterattack, Defend, Support, Bombard, Airstrike, Mine, Recon, Sabotage, Retreat, Hold, Join}

// The causes of loss, beside bombard and airstrike.
const (
	Assault = "assault"
	Flak    = "flak"
	Mines   = "mines"
	Trapped = "trapped"
)

// ClearSky is the weather that is none.
const ClearSky = "clear"

func (s *Section) Move(id string) game.Named { return game.Named{ID: id, Name: s.Moves[id].Name} }

// Broader lists the types that a type is a kind of, the closest first. A ring ends the list with the type that closes it.
func (s *Section) Broader(id string) (ids []string) {
	for like := s.Types[id].Like; like != "" && !slices.Contains(ids, like); like = s.Types[like].Like {
		ids = append(ids, like)
	}
	return ids
}

func (s *Section) Factor(id string) game.Factor {
	return game.Factor{Label: s.Multipliers[id].Name, Times: s.Multipliers[id].Times}
}

func (k EventKind) TouchesUnits() bool { return k.Morale != 0 || k.Shortage != 0 || k.Reveals }

// Prepare fills in the values that a unit's sheet leaves out.
func (s *Section) Prepare(actor *game.Actor) {
	if actor.Kind != game.Unit {
		return
	}
	actor.Fill(StrengthKey, s.Model.Strength)
	actor.Fill(QualityKey, s.Model.Quality)
	actor.Fill(MoraleKey, s.Model.Morale)
}

const EventDie = 20
