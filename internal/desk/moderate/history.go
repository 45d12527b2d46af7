package moderate

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/words"
	"arbiter/storage"
)

// history is an episode's log, oldest first. All that stands is read from it.
type history []storage.Moderation

// Record is a player's conduct in one episode.
type Record struct {
	Player string
	// Account names the player to Remove and Reinstate.
	Account string
	// Upheld counts findings since the player was last reinstated.
	Upheld  int
	Removed bool
	// SuggestRemoval is set once Upheld has reached the campaign's number.
	SuggestRemoval bool
}

// latest returns the last entry about a finding, or nil.
func (h history) latest(findingID string) *storage.Moderation {
	for i := len(h) - 1; i >= 0; i-- {
		if h[i].Finding != nil && h[i].FindingID == findingID {
			return &h[i]
		}
	}
	return nil
}

func (h history) decision(findingID string) storage.Measure {
	if m := h.latest(findingID); m != nil && m.Measure != storage.Reopened {
		return m.Measure
	}
	return ""
}

func (h history) permissions() []storage.Moderation {
	var standing []storage.Moderation
	for _, m := range h {
		switch m.Measure {
		case storage.Permitted, storage.Consented:
			standing = append(standing, m)
		case storage.Revoked:
			standing = slices.DeleteFunc(standing, func(p storage.Moderation) bool { return p.ID == m.Revokes })
		}
	}
	return standing
}

var covers = map[storage.Measure]string{storage.Permitted: game.DecidesOutcome, storage.Consented: game.ControlsOther}

// covering returns the kind of permission that covers a finding, if one does.
func (h history) covering(f Finding, cast game.Cast) storage.Measure {
	names := []string{f.About}
	if actor := cast.Actor(f.About); actor != nil {
		names = actor.Names() // a permission may have a former one
	}
	for _, p := range h.permissions() {
		isAbout := p.About == "" || slices.ContainsFunc(names, func(name string) bool { return words.Same(p.About, name) })
		if covers[p.Measure] == f.Code && f.Author.Among([]string{p.Account}) && isAbout {
			return p.Measure
		}
	}
	return ""
}

func (h history) records(strikes int) []Record {
	var records []Record
	for _, m := range h {
		if m.Account == "" {
			continue
		}
		i := slices.IndexFunc(records, func(r Record) bool { return r.Account == m.Account })
		if i < 0 {
			i, records = len(records), append(records, Record{Account: m.Account})
		}
		r := &records[i]
		switch r.Player = m.Player; m.Measure {
		case storage.Upheld, storage.Rewrite:
			if h.latest(m.FindingID).ID == m.ID {
				r.Upheld++
			}
		case storage.Removed:
			r.Removed = true
		case storage.Reinstated:
			r.Removed, r.Upheld = false, 0
		}
		r.SuggestRemoval = !r.Removed && strikes > 0 && r.Upheld >= strikes
	}
	return slices.DeleteFunc(records, func(r Record) bool { return r.Upheld == 0 && !r.Removed })
}

func (h history) isRemoved(player game.Author) bool {
	return slices.ContainsFunc(h.records(0), func(r Record) bool { return r.Removed && player.Among([]string{r.Account}) })
}
