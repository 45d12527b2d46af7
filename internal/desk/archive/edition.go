package archive

import (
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
	// veil names those whose numbers the players' editions leave out.
	veil game.Veil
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
	if c.Settings.VeilNPCs {
		everyone := game.Cast{Actors: slices.Concat(c.Sheets.Actors, s.whole.Actors)}
		s.veil = game.NewVeil(everyone, nil, func(game.Actor) game.Vitals { return game.Vitals{} })
		s.public = s.veil.State(s.public)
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
		case s.edition == GM && s.isAnothers(p.Post):
			p.Body = p.Body.Without(post.Hidden)
			if !p.Deleted.IsZero() {
				p.Body = post.Node{Kind: post.Root}
			}
			return visit(p)
		case s.edition == GM:
			return visit(p)
		case !p.Deleted.IsZero(), p.Role == storage.Aside:
			return nil
		}
		return visit(s.publicPost(p))
	})
}

// isAnothers reports a post of a dice topic, or of a former one, that is not placed in this episode. It may be for one
// that this episode's GM may not see, so an archive has no more of it than the forum shows to everybody.
func (s *source) isAnothers(p storage.Post) bool {
	wasShared := p.Placed > 0 || s.episode.TopicOf(p.ID).Role == storage.Dice
	return wasShared && p.Placed != storage.Placement(s.episode.ID)
}

// earlierVersions has no words for another's post. It keeps their number, which an old draft may cite.
func (s *source) earlierVersions(p storage.Post) ([]storage.PostVersion, error) {
	earlier, err := s.tx.EarlierVersions(p)
	if s.isAnothers(p) {
		for i := range earlier {
			earlier[i].Body = post.Node{Kind: post.Root}
		}
	}
	return earlier, err
}

// publicPost is the latest version alone, without hidden text. A post that waits
// for an answer is new again, since the draft that holds it is left out.
func (s *source) publicPost(p storage.PostRecord) storage.PostRecord {
	untouched := p.Version == 1 && !p.Body.Holds(post.Hidden)
	p.Body, p.Version = p.Body.Without(post.Hidden), 1
	p.Dirty = p.Dirty || s.waiting[p.ID]
	slots := slices.DeleteFunc(p.Slots, func(slot storage.Slot) bool {
		return slot.Tag.Private || slot.Gone || p.Dirty && !slot.Answered
	})
	p.Slots = slots
	if !untouched && len(slots)+p.Declarations > 0 {
		// A slot's own words may be those of an earlier version.
		p.Slots = nil
		tags := ingest.Tags(p.Body, s.campaign.Settings.TagNames)
		for i, old := range ingest.Match(tagsOf(slots), tags) {
			if old >= 0 {
				p.Slots = append(p.Slots, storage.Slot{Source: slots[old].Source, Tag: tags[i], Answered: slots[old].Answered})
			}
		}
		p.Declarations = min(p.Declarations, len(tags))
	}
	p.Taken = p.Taken && (!p.Dirty || len(p.Slots) > 0)
	return p
}

func tagsOf(slots []storage.Slot) []game.Tag {
	return convert(slots, func(slot storage.Slot) game.Tag { return slot.Tag })
}

// roundEnd returns the position of the last post that a draft answers, or 0.
func roundEnd(d storage.DraftRecord) (position int64) {
	for _, p := range d.Work.Posts {
		position = max(position, p.Position)
	}
	return position
}

func (s *source) eachDraft(visit func(storage.DraftRecord) error) error {
	return s.tx.EachDraftRecord(s.episode.ID, func(d storage.DraftRecord) error {
		switch {
		case s.edition == GM:
			return visit(d)
		case !d.Stands():
			return nil
		}
		return visit(publicDraft(d))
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
	if len(d.Posts) == 0 && d.Status == storage.DraftApproved {
		public.Work.Posts = []storage.RoundPost{{Position: roundEnd(d)}} // where a book puts the reply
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
		from = at[1]
		if at[3] > at[2] {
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
