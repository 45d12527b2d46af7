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

// Report is the public JSON of a check.
type Report struct {
	// OK is false if any roll or key is a Mismatch.
	OK bool `json:"ok"`
	// GMs are the authors whose posts were checked.
	GMs   []string `json:"gms"`
	Rolls []Roll   `json:"rolls"`
	Keys  []Key    `json:"keys"`
	// Ignored are other people's posts with lines that look like Arbiter's.
	Ignored []Ignored `json:"ignored"`
}

// Roll is one roll that a reply shows.
type Roll struct {
	Post   string `json:"post"`
	Label  string `json:"label"`
	Status Status `json:"status"`
	Sides  int    `json:"sides"`
	Faces  []int  `json:"faces"`
	// Expected is what the key gives, where that is not what the reply shows.
	Expected []int `json:"expected,omitempty"`
	// Round names the key; it is 0 for a private roll, and where no key is known.
	Round   int  `json:"round"`
	Private bool `json:"private"`
	// BeforeHash is set if the key's hash was not yet published when the action was
	// declared, and AfterKey if the key was already public when the roll was made.
	BeforeHash bool `json:"before_hash"`
	AfterKey   bool `json:"after_key"`
}

// Key is one revealed key, or a skipped one, with the hash that promised it.
type Key struct {
	Round    int      `json:"round"`
	Private  bool     `json:"private"`
	Status   Status   `json:"status"`
	Key      dice.Key `json:"key"`
	Post     string   `json:"post"`
	Hash     string   `json:"hash"`
	HashPost string   `json:"hash_post"`
	// HashEdited is set if the forum marks the post with the hash as edited.
	HashEdited bool `json:"hash_edited"`
}

// Ignored is a post that was left out.
type Ignored struct {
	Post   string `json:"post"`
	Author string `json:"author"`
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
