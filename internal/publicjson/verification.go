package publicjson

import (
	"arbiter/internal/desk/verify"
	"arbiter/internal/dice"
)

// Verification is a check of a topic's dice, as `verify` prints it. Package verify describes the fields.
type Verification struct {
	OK      bool          `json:"ok"`
	GMs     []string      `json:"gms"`
	Rolls   []CheckedRoll `json:"rolls"`
	Keys    []CheckedKey  `json:"keys"`
	Ignored []IgnoredPost `json:"ignored"`
	Rivals  []string      `json:"rivals,omitempty"`
	Midway  []MidwayTopic `json:"midway,omitempty"`
}

// MidwayTopic is a topic that begins in the middle of a chain of keys.
type MidwayTopic struct {
	Topic string `json:"topic"`
	Round int    `json:"round"`
}

// CheckedRoll is one roll that a reply shows.
type CheckedRoll struct {
	Post       string        `json:"post"`
	Label      string        `json:"label"`
	Status     verify.Status `json:"status"`
	Sides      int           `json:"sides"`
	Faces      []int         `json:"faces"`
	Expected   []int         `json:"expected,omitempty"`
	Round      int           `json:"round"`
	Private    bool          `json:"private"`
	BeforeHash bool          `json:"before_hash"`
	AfterKey   bool          `json:"after_key"`
}

// CheckedKey is one revealed or skipped key, with the hash that promised it.
type CheckedKey struct {
	Round      int           `json:"round"`
	Private    bool          `json:"private"`
	Status     verify.Status `json:"status"`
	Key        dice.Key      `json:"key"`
	Post       string        `json:"post"`
	Hash       string        `json:"hash"`
	HashPost   string        `json:"hash_post"`
	HashEdited bool          `json:"hash_edited"`
	// EditReason is confirmed, merged or opening.
	EditReason verify.EditReason `json:"edit_reason,omitempty"`
}

// IgnoredPost is a post that was left out.
type IgnoredPost struct {
	Post   string `json:"post"`
	Author string `json:"author"`
}

// NewVerification describes a report.
func NewVerification(r verify.Report) Verification {
	v := Verification{OK: r.OK, GMs: r.GMs, Rolls: []CheckedRoll{}, Keys: []CheckedKey{}, Ignored: []IgnoredPost{}}
	for _, roll := range r.Rolls {
		v.Rolls = append(v.Rolls, CheckedRoll(roll))
	}
	for _, key := range r.Keys {
		v.Keys = append(v.Keys, CheckedKey(key))
	}
	for _, ignored := range r.Ignored {
		v.Ignored = append(v.Ignored, IgnoredPost(ignored))
	}
	for _, topic := range r.Midway {
		v.Midway = append(v.Midway, MidwayTopic(topic))
	}
	for _, rival := range r.Rivals {
		v.Rivals = append(v.Rivals, rival.Author)
	}
	return v
}
