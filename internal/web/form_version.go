package web

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"arbiter/internal/msg"
)

// formVersion names what a form was made from, so that it cannot overwrite what its sender has not seen.
type formVersion struct {
	Value string
	// Latest is set if the form is out of date: it is where to see what now stands.
	Latest string
}

func fingerprint(stored any) string {
	data, _ := json.Marshal(stored) // it is stored as JSON
	return fmt.Sprintf("%.9x", sha256.Sum256(data))
}

// versionOf is for the form of the page at path. A refused form keeps the version that it was sent with.
func (v *visit) versionOf(stored any, path string) formVersion {
	now, sent := fingerprint(stored), v.r.PostForm.Get("seen-version")
	if sent == "" || sent == now {
		return formVersion{Value: now}
	}
	return formVersion{Value: sent, Latest: path}
}

// hasSeen refuses a form that was made from something else than what is stored.
func (v *visit) hasSeen(stored any) error {
	if v.field("seen-version") == fingerprint(stored) {
		return nil
	}
	return msg.Err("campaigns.changed")
}
