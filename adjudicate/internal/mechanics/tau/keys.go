package tau

import "strings"

// Outcomes.
const (
	miss    = "miss"
	partial = "partial"
	full    = "full"
	great   = "great"
)

// Values of sheets and items.
const (
	hp          = "hp"
	morale      = "morale"
	maxHP       = "max-hp"
	maxMorale   = "max-morale"
	resource    = "resource"
	armor       = "armor"
	cover       = "cover"
	xp          = "xp"
	advances    = "advances"
	forward     = "forward"
	ongoing     = "ongoing"
	hx          = "hx"
	size        = "size"
	experience  = "experience"
	supplies    = "supplies"
	serious     = "serious"
	minor       = "minor"
	harm        = "harm"
	antiTank    = "at"
	stimulants  = "stimulants"
	stabilisers = "stabilisers"
	fatigue     = "fatigue"
	lastHarm    = "last-harm"
	// lastLoss is how many hits the last harm really cost.
	lastLoss = "last-loss"
)

// Tags. Some are families: "highlight:guts", "weak-spot:Часовой".
const (
	dead        = "dead"
	agony       = "agony"
	mad         = "mad"
	out         = "out"
	tended      = "tended"
	comforted   = "comforted"
	debility    = "debility"
	floored     = "floored"
	incurable   = "incurable"
	paralysis   = "paralysis"
	terror      = "terror"
	rage        = "rage"
	hatred      = "hatred"
	reload      = "reload"
	highlighted = "highlight"
	informed    = "informed"
	hasRead     = "has-read"
	inspired    = "inspired"
	weakSpot    = "weak-spot"
	sharesRisk  = "shares-risk"
	covered     = "covered"
	suppressed  = "suppressed"
	concealed   = "concealed"
	stalemate   = "stalemate"
	melee       = "melee"
	inSquad     = "squad"
	destroyed   = "destroyed"
	broken      = "broken"
	piercing    = "armor-piercing"
	fire        = "fire"
	area        = "area"
	firstStrike = "first-strike"
)

// keyOf names a member of a family of values or tags.
func keyOf(family, name string) string { return family + ":" + name }

func member(key, family string) (string, bool) { return strings.CutPrefix(key, family+":") }

// members lists the members of a family among tags.
func members(tags []string, family string) []string {
	var names []string
	for _, tag := range tags {
		if name, ok := member(tag, family); ok {
			names = append(names, name)
		}
	}
	return names
}
