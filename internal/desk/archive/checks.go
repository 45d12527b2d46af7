package archive

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"arbiter/ingest"
	"arbiter/internal/desk/draft"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/storage"
)

// Bounds far beyond any game, which keep a damaged number from costing all memory.
const (
	maxRound = 1_000_000
	maxItems = 100_000
)

var keyShape = idle.Regexp(`^[0-9a-f]{32}$`)

func (c campaignJSON) fault() string {
	switch {
	case strings.TrimSpace(c.Name) == "":
		return "name"
	case c.Settings.Language != "" && !c.Settings.Language.Valid():
		return "settings.language"
	}
	return ""
}

func (e episodeJSON) fault() string {
	last := 0
	for _, k := range e.Keys.Spent {
		if k.Round <= last || k.Round > maxRound || badKey(k.Key) {
			return "keys.spent"
		}
		last = k.Round
	}
	for i, t := range e.Topics {
		repeated := slices.ContainsFunc(e.Topics[:i], func(earlier topicJSON) bool { return earlier.Key == t.Key })
		if field := t.fault(); field != "" || repeated {
			return fmt.Sprintf("topics[%d].%s", i, cmp.Or(field, "key"))
		}
	}
	switch {
	case e.ID < 0 || e.ID >= 1<<53:
		return "id"
	case !isWebAddress(e.URL):
		return "url"
	case e.Closed.IsZero() != (e.Keys.Private == "") || e.Keys.Private != "" && badKey(e.Keys.Private):
		return "keys.private"
	case slices.ContainsFunc(e.Keys.Orphans, badRoll):
		return "keys.orphans"
	case slices.ContainsFunc(e.Keys.Revealed, badKey):
		return "keys.revealed"
	case min(e.Play.Rounds, e.Play.Declared, e.Play.Reopened) < 0:
		return "play"
	case e.Play.EarlierMap != nil && badSize(e.Play.EarlierMap.Width, e.Play.EarlierMap.Height):
		return "play.earlier_map"
	case e.Map != nil && (e.Map.Height > game.LastRow || !e.Map.Holds(game.Square{Col: e.Map.Width, Row: e.Map.Height})):
		return "map"
	}
	return e.Reading.fault()
}

var topicKeyShape = regexp.MustCompile(`^[0-9A-Za-z]+$`)

func (t topicJSON) fault() string {
	switch {
	case !topicKeyShape.MatchString(t.Key):
		return "key"
	case !slices.Contains([]storage.Role{storage.Story, storage.Dice, storage.Talk}, t.Role):
		return "role"
	case !isWebAddress(t.URL):
		return "url"
	}
	return t.Reading.fault()
}

func (r readingJSON) fault() string {
	switch {
	case r.Cursor != nil && json.Unmarshal(r.Cursor, new(ingest.Cursor)) != nil:
		return "reading.cursor"
	case r.Board != nil && !isWebAddress(r.Board.URL):
		return "reading.board"
	}
	return ""
}

func isWebAddress(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

func (p postJSON) fault() string {
	switch {
	case p.ID == "":
		return "id"
	case len(p.Versions) == 0:
		return "versions"
	}
	return ""
}

func (d draftJSON) fault() string {
	switch {
	case !slices.Contains([]storage.Status{storage.DraftOpen, storage.DraftApproved, storage.DraftPosted, storage.DraftRejected}, d.Status):
		return "status"
	case slices.ContainsFunc(d.Reply.Verdict.Rolls(), badRoll) || slices.ContainsFunc(d.Reply.Effects(), badEffect):
		return "reply"
	case d.Reply.Proof != nil && (d.Reply.Proof.Round < 1 || d.Reply.Proof.Round > maxRound):
		return "reply.proof"
	case slices.ContainsFunc(d.Work.Kept, badRoll) || slices.ContainsFunc(game.Reply{Amendments: d.Work.Amendments}.Effects(), badEffect):
		return "work"
	}
	return ""
}

func (e entryJSON) fault() string {
	switch {
	case !slices.Contains([]storage.LedgerKind{storage.Approval, storage.Undo, storage.Adjustment}, e.Kind):
		return "kind"
	case slices.ContainsFunc(e.Effects, badEffect):
		return "effects"
	}
	return ""
}

func (m measureJSON) fault() string {
	switch {
	case m.Measure == "":
		return "measure"
	case m.Measure == storage.Paced && m.Pacing == nil:
		return "pacing"
	case m.FindingID != "" && m.Finding == nil:
		return "finding"
	}
	return ""
}

func badKey(key dice.Key) bool { return !keyShape().MatchString(string(key)) }

func badSize(width, height int) bool {
	return min(width, height) < 0 || max(width, height) > game.LastRow
}

func badRoll(r dice.Roll) bool {
	return r.Sides < 1 || r.Sides > 1<<30 || r.Round < 0 || r.Round > maxRound ||
		slices.ContainsFunc(r.Faces, func(face int) bool { return face < 1 || face > r.Sides })
}

func badEffect(e game.Effect) bool {
	switch e.Kind {
	case game.ValueEffect, game.TagEffect, game.SectorEffect:
		return false
	case game.ItemEffect:
		return e.Delta < -maxItems || e.Delta > maxItems
	case game.ChoiceEffect:
		return e.Choice == nil
	case game.JoinEffect:
		return e.Joiner == nil
	}
	return true
}

func (w wordsJSON) fault() string {
	if !draft.IsField(w.Field) {
		return "field"
	}
	return ""
}
