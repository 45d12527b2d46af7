package draft

import (
	"context"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Carry is a change that an episode made, which closing it can write into the sheets.
type Carry struct {
	ID string
	game.Effect
}

// Carries lists what an episode has changed about its actors.
func (s *Service) Carries(ctx context.Context, episode int64) ([]Carry, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) ([]Carry, error) {
		r, err := s.load(tx, episode)
		if err != nil {
			return nil, err
		}
		return r.carries()
	})
}

func (r *round) carries() (carries []Carry, err error) {
	standing, err := r.tx.Standing(r.episode.ID)
	sheets := game.State{Cast: r.book.Prepare(r.campaign.Sheets.Clone())}
	for _, e := range r.carryOut(&sheets, standing.Whole) {
		if worthCarrying(e, sheets.Actor(e.Actor)) {
			carries = append(carries, Carry{ID: e.Actor + ":" + string(e.Kind) + ":" + e.Key, Effect: e})
		}
	}
	return carries, err
}

// worthCarrying leaves out the scene, choices and bookkeeping. A battle's effects are
// quiet only because its own account tells them, and are offered like any others.
func worthCarrying(e game.Effect, actor *game.Actor) bool {
	if e.Actor == "" || e.Kind == game.ChoiceEffect {
		return false
	}
	isCounter := e.Kind == game.ValueEffect && e.Label.IsZero()
	return !e.Quiet || actor != nil && actor.Kind == game.Unit && !isCounter
}

// Closing is the GM's answer to what closing an episode asks.
type Closing struct {
	// Carry holds the ids of the changes that go into the sheets.
	Carry []string
	// DropDraft sets aside an open draft that still has actions in it.
	DropDraft bool
	GM        string
}

// Close ends an episode: its state is frozen, its keys are spent, and the chosen changes reach the sheets.
func (s *Service) Close(ctx context.Context, episode int64, closing Closing) error {
	_, err := s.inEpisode(ctx, episode, func(r *round) error {
		if len(r.draft.Work.Entries) > 0 && !closing.DropDraft {
			return msg.Err("draft.unanswered", "id", r.draft.ID)
		}
		if r.draft.ID != 0 {
			if err := r.decide(storage.DraftRejected, closing.GM); err != nil {
				return err
			}
			r.open(storage.Work{}, game.Narration{})
		}
		var final storage.FinalState
		var err error
		if final.Whole, err = r.state(Whole); err != nil {
			return err
		}
		if final.Public, err = r.state(Public); err != nil {
			return err
		}
		if err := r.carryOver(closing.Carry); err != nil {
			return err
		}
		r.episode.Play.Final, r.episode.Closed = &final, r.tx.Now
		r.episode.Play.Spent++ // its hash is public, and a reply by hand may have used it
		return s.RecomputeIn(r.tx, r.campaign.ID)
	})
	return err
}

func (r *round) carryOver(ids []string) error {
	carries, err := r.carries()
	if err != nil {
		return err
	}
	for _, id := range ids {
		if !slices.ContainsFunc(carries, func(c Carry) bool { return c.ID == id }) {
			return msg.Err("draft.no-carry", "id", id)
		}
	}
	sheets := game.State{Cast: r.campaign.Sheets}
	prepared := r.book.Prepare(sheets.Cast.Clone())
	for _, carry := range carries {
		if !slices.Contains(ids, carry.ID) {
			continue
		}
		// A change is made to the default where the sheet gave no figure of its own.
		if actor := sheets.Actor(carry.Actor); actor != nil && prepared.Actor(carry.Actor) != nil {
			*actor = *prepared.Actor(carry.Actor)
			prepared.Actors = slices.DeleteFunc(prepared.Actors, func(a game.Actor) bool { return a.Name == carry.Actor })
		}
		sheets.Apply(carry.Effect)
	}
	r.campaign.Sheets = sheets.Cast
	return r.tx.SaveCampaign(&r.campaign)
}
