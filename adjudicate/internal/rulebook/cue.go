package rulebook

import (
	"slices"
	"sync"

	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Cue holds the patterns of one deed, or of one kind of small word, parted by commas or lines.
type Cue struct {
	Aliases []string `toml:"aliases"`
	// Things go with the deed, and point to it in prose that has no verb for it: a trigger, a bandage.
	Things []string `toml:"things"`
}

// ThingOf comes before a deed's name in the meaning of one of its things.
const ThingOf = "thing:"

// The deeds that prose falls back on.
const StrikeDeed, DodgeDeed = "strike", "dodge"

// The deeds by which the reader of tags tells whom, and how, a tag attacks.
const ShootDeed, AttackDeed, AimDeed = "shoot", "attack", "aim"

// The cues that the reader of tags asks for by name. All others are deeds.
const (
	AimCue      = "aim-at"
	AmidCue     = "amid"
	AsideCue    = "aside"
	BodyCue     = "body"
	ClaimCue    = "claim"
	DoubleCue   = "double"
	FillerCue   = "filler"
	GoneCue     = "gone"
	HeadingCue  = "heading"
	NoWeaponCue = "no-weapon"
	NumberCue   = "number"
	PlaceCue    = "place"
	SignCue     = "sign"
	StowCue     = "stow"
	SubjectCue  = "subject"
	TimesCue    = "times"
	TripleCue   = "triple"
	UnitCue     = "unit"
	UsingCue    = "using"
	// These are for posts with no tags.
	DeclareCue = "declare"
	IdleCue    = "idle"
	MusingCue  = "musing"
	NoteCue    = "note"
	PurposeCue = "purpose"
	RollCue    = "roll"
	TryCue     = "try"
	// WieldCue has no words: it is a weapon named beside somebody.
	WieldCue = "wield"
)

// cueLexicon checks the cues at once, and files them when they are first needed.
func (b *Book) cueLexicon() func() *words.Lexicon[string] {
	for _, id := range SortedKeys(b.Cues) {
		for pattern := range words.Patterns(slices.Concat(b.Cues[id].Aliases, b.Cues[id].Things)...) {
			if !words.IsPattern(pattern, nil) {
				b.Mistake(msg.T("conduct.bad-pattern", "pattern", pattern), "cue", id)
			}
		}
	}
	cues := b.Cues
	return sync.OnceValue(func() *words.Lexicon[string] {
		var lexicon words.Lexicon[string]
		for _, id := range SortedKeys(cues) {
			for pattern := range words.Patterns(cues[id].Aliases...) {
				lexicon.Add(pattern, id)
			}
			for pattern := range words.Patterns(cues[id].Things...) {
				lexicon.Add(pattern, ThingOf+id)
			}
		}
		return &lexicon
	})
}
