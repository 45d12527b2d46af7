package moderate

import (
	"cmp"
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
	// Upheld counts the posts with an upheld finding since the player was last reinstated.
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

// decision is what stands about a finding. A permission given after it was upheld takes its place.
func (h history) decision(findingID string, cast game.Cast) storage.Measure {
	m := h.latest(findingID)
	if m == nil || m.Measure == storage.Reopened {
		return ""
	}
	if !isStrike(m.Measure) {
		return m.Measure
	}
	later := h[slices.IndexFunc(h, func(entry storage.Moderation) bool { return entry.ID == m.ID }):]
	return cmp.Or(later.covering(*m.Finding, game.Author{Accounts: []string{m.Account}}, cast), m.Measure)
}

func isStrike(m storage.Measure) bool { return m == storage.Upheld || m == storage.Rewrite }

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
func (h history) covering(f game.Finding, author game.Author, cast game.Cast) storage.Measure {
	names := []string{f.About}
	if actor := cast.Actor(f.About); actor != nil {
		names = actor.Names() // a permission may have a former one
	}
	for _, p := range h.permissions() {
		isAbout := p.About == "" || slices.ContainsFunc(names, func(name string) bool { return words.Same(p.About, name) })
		if covers[p.Measure] == f.Code && author.Among([]string{p.Account}) && isAbout {
			return p.Measure
		}
	}
	return ""
}

func (h history) records(strikes int, cast game.Cast) []Record {
	var records []Record
	struck := map[string][]string{} // the posts that count, by account
	for _, m := range h {
		if m.Account == "" {
			continue
		}
		i := slices.IndexFunc(records, func(r Record) bool { return r.Account == m.Account })
		if i < 0 {
			i, records = len(records), append(records, Record{Account: m.Account})
		}
		r := &records[i]
		r.Player = m.Player
		switch m.Measure {
		case storage.Upheld, storage.Rewrite:
			stands := h.latest(m.FindingID).ID == m.ID && isStrike(h.decision(m.FindingID, cast))
			if stands && !slices.Contains(struck[m.Account], m.Post) {
				struck[m.Account] = append(struck[m.Account], m.Post)
			}
		case storage.Removed:
			r.Removed = true
		case storage.Reinstated:
			r.Removed, struck[m.Account] = false, nil
		}
		r.Upheld = len(struck[m.Account])
		r.SuggestRemoval = !r.Removed && strikes > 0 && r.Upheld >= strikes
	}
	return slices.DeleteFunc(records, func(r Record) bool { return r.Upheld == 0 && !r.Removed })
}

func (h history) isRemoved(player game.Author) bool {
	return slices.ContainsFunc(h.records(0, game.Cast{}), func(r Record) bool { return r.Removed && player.Among([]string{r.Account}) })
}
