package archive

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"

	"arbiter/ingest"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/storage"
)

// Edition says whom an archive is for.
type Edition string

// Editions.
const (
	// Players holds nothing private, hidden, deleted or unapproved.
	Players Edition = "players"
	GM      Edition = "gm"
	// Story is the players' edition with no tags, rulings or dice.
	Story Edition = "story"
)

// source reads one episode as an edition may see it. Every format gets its
// posts and drafts here, so that what is secret is decided once.
type source struct {
	tx       *storage.Tx
	edition  Edition
	campaign storage.Campaign
	episode  storage.Episode
	// whole and public are the state as approval has left it.
	whole, public game.State
	// waiting holds the posts of the open draft.
	waiting map[string]bool
}

func newSource(tx *storage.Tx, drafts *draft.Service, c storage.Campaign, e storage.Episode, edition Edition) (s *source, err error) {
	s = &source{tx: tx, edition: edition, campaign: c, episode: e, waiting: map[string]bool{}}
	if s.whole, err = drafts.StateIn(tx, e.ID, draft.Whole); err != nil {
		return nil, err
	}
	if s.public, err = drafts.StateIn(tx, e.ID, draft.Public); err != nil {
		return nil, err
	}
	open, err := tx.OpenDraft(e.ID)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return nil, err
	}
	for _, p := range open.Work.Posts {
		s.waiting[p.ID] = true
	}
	return s, nil
}

func (s *source) state() game.State {
	if s.edition == GM {
		return s.whole
	}
	return s.public
}

func (s *source) eachPost(visit func(storage.PostRecord) error) error {
	return s.eachPostBetween(math.MinInt64, math.MaxInt64, visit)
}

func (s *source) eachPostBetween(from, to int64, visit func(storage.PostRecord) error) error {
	return s.tx.EachPostRecord(s.episode.ID, from, to, func(p storage.PostRecord) error {
		switch {
		case s.edition == GM:
			return visit(p)
		case !p.Deleted.IsZero():
			return nil
		}
		return visit(s.publicPost(p))
	})
}

// publicPost is the latest version alone, without hidden text. A post that waits
// for an answer is new again, since the draft that holds it is left out.
func (s *source) publicPost(p storage.PostRecord) storage.PostRecord {
	hides := p.Body.Holds(post.Hidden)
	p.Body, p.Version = p.Body.Without(post.Hidden), 1
	p.Dirty = p.Dirty || s.waiting[p.ID]
	slots := slices.DeleteFunc(p.Slots, func(slot storage.Slot) bool {
		return slot.Tag.Private || slot.Gone || p.Dirty && !slot.Answered
	})
	if p.Slots = nil; len(slots) > 0 || hides && p.Declarations > 0 {
		// A slot's own words may be those of an earlier version.
		tags := ingest.Tags(p.Body, s.campaign.Settings.TagNames)
		for i, old := range ingest.Match(tagsOf(slots), tags) {
			if old >= 0 {
				p.Slots = append(p.Slots, storage.Slot{Source: slots[old].Source, Tag: tags[i], Answered: slots[old].Answered})
			}
		}
		p.Declarations = min(p.Declarations, len(tags))
	}
	p.Taken = p.Taken && (!p.Dirty || p.Slots != nil)
	return p
}

func tagsOf(slots []storage.Slot) []game.Tag {
	return convert(slots, func(slot storage.Slot) game.Tag { return slot.Tag })
}

func stands(d storage.DraftHead) bool {
	return d.Status == storage.DraftApproved || d.Status == storage.DraftPosted
}

// eachDraft also tells the position of the last post that a draft answers, or 0.
func (s *source) eachDraft(visit func(d storage.DraftRecord, after int64) error) error {
	return s.tx.EachDraftRecord(s.episode.ID, func(d storage.DraftRecord) error {
		var after int64
		for _, p := range d.Work.Posts {
			after = max(after, p.Position)
		}
		switch {
		case s.edition == GM:
			return visit(d, after)
		case !stands(d.DraftHead):
			return nil
		}
		return visit(publicDraft(d), after)
	})
}

// publicDraft has no words of its own once any part is posted: the forum's
// wording replaces them, and the GM may have cut something there.
func publicDraft(d storage.DraftRecord) storage.DraftRecord {
	public := storage.DraftRecord{Posts: d.Posts, Draft: storage.Draft{Reply: d.Reply.Public(), DraftHead: storage.DraftHead{
		ID: d.ID, Episode: d.Episode, Status: d.Status, Mark: d.Mark, Decided: d.Decided, ByHand: d.ByHand,
	}}}
	public.Reply.Story = game.Narration{}
	for i := range public.Reply.Verdict.Rulings {
		ruling := &public.Reply.Verdict.Rulings[i]
		ruling.Intent, ruling.Sheet = "", nil // no reply prints them, and their post may be gone
	}
	if len(d.Posts) == 0 {
		public.Markdown, public.BBCode = withoutHidden(d.Markdown), withoutHidden(d.BBCode)
	}
	return public
}

var hideTag = regexp.MustCompile(`(?i)\[\s*(/?)\s*hid(?:e|den)\b[^\]]*\]`)

// withoutHidden cuts the hidden blocks that a GM typed into a reply.
func withoutHidden(text string) string {
	var shown []byte
	depth, from := 0, 0
	for _, at := range hideTag.FindAllStringSubmatchIndex(text, -1) {
		if depth == 0 {
			shown = append(shown, text[from:at[0]]...)
		}
		if from = at[1]; at[3] > at[2] {
			depth = max(depth-1, 0)
		} else {
			depth++
		}
	}
	if depth > 0 {
		from = len(text)
	}
	return string(shown) + text[from:]
}

// secrets names the actors and places that players know nothing of, in any of some episodes.
type secrets struct{ actors, places map[string]bool }

func secretsOf(sources []*source) secrets {
	hidden := secrets{map[string]bool{}, map[string]bool{}}
	for _, s := range sources {
		for _, a := range slices.Concat(s.campaign.Sheets.Actors, s.whole.Actors) {
			now, seen := cmp.Or(s.whole.Actor(a.Name), &a), s.public.Actor(a.Name)
			if now.Has(game.Hidden) || seen != nil && seen.Has(game.Hidden) || seen == nil && now != &a {
				hidden.actors[a.Name] = true
			}
		}
		for _, p := range s.campaign.Sheets.Places {
			if !slices.ContainsFunc(s.public.Places, func(seen game.Place) bool { return seen.Name == p.Name }) {
				hidden.places[p.Name] = true
			}
		}
	}
	return hidden
}

// cast leaves out, too, the items that only secret actors carry.
func (h secrets) cast(c game.Cast, sheets game.Cast) game.Cast {
	c = c.Clone()
	c.Actors = slices.DeleteFunc(c.Actors, func(a game.Actor) bool { return h.actors[a.Name] })
	c.Places = slices.DeleteFunc(c.Places, func(p game.Place) bool { return h.places[p.Name] })
	c.Items = slices.DeleteFunc(c.Items, func(item game.Item) bool {
		carries := func(a game.Actor) bool { return slices.Contains(a.Items, item.Name) }
		return slices.ContainsFunc(sheets.Actors, carries) && !slices.ContainsFunc(c.Actors, carries)
	})
	return c
}

func (h secrets) effects(effects []game.Effect) []game.Effect {
	return slices.DeleteFunc(slices.Clone(effects), func(e game.Effect) bool { return e.Secret() || h.actors[e.Actor] })
}

// reply takes out what a public reply's bookkeeping says of secret actors.
func (h secrets) reply(r *game.Reply) {
	for i, a := range r.Amendments {
		r.Amendments[i].Effects = h.effects(a.Effects)
	}
	for i, ruling := range r.Verdict.Rulings {
		r.Verdict.Rulings[i].Effects = h.effects(ruling.Effects)
	}
	if b := r.Verdict.Battle; b != nil {
		b.Effects = h.effects(b.Effects)
	}
}
