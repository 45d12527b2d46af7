// Package verify checks the dice of a topic from what the topic itself shows.
package verify

import (
	"arbiter/internal/dice"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
)

// Status is the finding on one roll or key.
type Status string

// Findings. Only a Mismatch says that something was changed.
const (
	Verified Status = "verified"
	Mismatch Status = "mismatch"
	// NoKey is a roll whose key is not revealed; NoLabel, dice that name no stream.
	NoKey   Status = "no-key"
	NoLabel Status = "no-label"
	// GMDice and ForumDice were not Arbiter's to roll.
	GMDice    Status = "gm-dice"
	ForumDice Status = "forum-dice"
	// NoHash is a key that nothing promised; Skipped, a promised key passed over.
	NoHash  Status = "no-hash"
	Skipped Status = "skipped"
)

// Report is the result of a check.
type Report struct {
	// OK is false if any roll or key is a Mismatch, or if there are Rivals.
	OK bool
	// Rivals are two accounts that each claim to be the GM. Nothing is checked until one is named.
	Rivals []Rival
	// GMs are the authors whose posts were checked.
	GMs   []string
	Rolls []Roll
	Keys  []Key
	// Ignored are other people's posts with lines that look like Arbiter's.
	Ignored []Ignored
	// Midway are the topics that begin in the middle of a chain of keys.
	Midway []Midway
	// Notice says if the text had to be read as windows-1251.
	Notice msg.Text
}

// Roll is one roll that a reply shows.
type Roll struct {
	Post   string
	Label  string
	Status Status
	Sides  int
	Faces  []int
	// Expected is what the key gives, where that is not what the reply shows.
	Expected []int
	// Round names the key; it is 0 for a private roll, and where no key is known.
	Round   int
	Private bool
	// BeforeHash is set if the key's hash was not yet published when the action was
	// declared, and AfterKey if the key was already public when the roll was made.
	BeforeHash bool
	AfterKey   bool
}

// Key is one revealed key, or a skipped one, with the hash that promised it.
type Key struct {
	Round    int
	Private  bool
	Status   Status
	Key      dice.Key
	Post     string
	Hash     string
	HashPost string
	// HashEdited is set if the forum marks the post with the hash as edited.
	HashEdited bool
	// EditReason explains that mark, where the topic does.
	EditReason EditReason
}

// Midway is a topic whose first key is a later round's, with the round before it not at hand.
type Midway struct {
	Topic string
	Round int
}

// Ignored is a post that was left out.
type Ignored struct {
	Post   string
	Author string
}

// Rival is an account that claims to be the GM, with the first of its replies and how many it wrote.
type Rival struct {
	Author  string
	Post    string
	Replies int
}

// Count returns the number of rolls with the status.
func (r Report) Count(status Status) int {
	n := 0
	for _, roll := range r.Rolls {
		if roll.Status == status {
			n++
		}
	}
	return n
}

// Err reports a mismatch, or that nothing could be checked.
func (r Report) Err() error {
	switch {
	case r.Rivals != nil:
		return msg.Err("verify.rivals", "one", r.Rivals[0].text(), "other", r.Rivals[1].text())
	case !r.OK:
		return msg.Err("verify.failed")
	case len(r.Rolls)+len(r.Keys) == 0:
		return msg.Err("verify.nothing")
	case r.Count(Verified) == 0 && r.Count(NoKey)+r.Count(NoLabel) > 0:
		return msg.Err("verify.uncheckable")
	}
	return nil
}

// publicRound splits a stamp's round as the report shows it.
func publicRound(round int) (number int, private bool) { return max(round, 0), round == stamp.Private }
