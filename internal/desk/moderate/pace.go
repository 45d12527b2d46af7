package moderate

import (
	"context"
	"slices"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Plan is the pacing that a GM asks for.
type Plan struct {
	Pace storage.Pace
	// Order names players or their characters.
	Order    []string
	Tactical bool
	// Hours is the time for a round or, under strict turns, for each turn; 0 is no deadline.
	Hours int
}

// Paces lists the paces.
var Paces = []storage.Pace{storage.Free, storage.Rounds, storage.Turns}

// Pace changes an episode's pacing. A new pace or order starts from the open round's first post.
func (s *Service) Pace(ctx context.Context, episode int64, gm string, change func(*Plan)) error {
	return s.change(ctx, episode, func(at *episodeTx) error {
		settings := at.review.Episode.Settings
		was := settings.Pacing
		plan := Plan{was.Pace, slices.Clone(was.Order), was.Tactical, settings.RoundHours}
		change(&plan)
		pacing, err := at.pacing(plan)
		if err != nil {
			return err
		}
		if pacing.Pace == was.Pace && slices.Equal(pacing.Order, was.Order) {
			pacing.From, pacing.Since = was.From, was.Since
			if pacing.Tactical == was.Tactical && plan.Hours == settings.RoundHours {
				return nil
			}
		}
		at.edits = append(at.edits, draft.ChangeSettings(func(settings *storage.EpisodeSettings) error {
			settings.Pacing, settings.RoundHours = pacing, plan.Hours
			return nil
		}))
		return at.record(gm, storage.Moderation{
			Measure: storage.Paced, ModerationDetail: storage.ModerationDetail{Pacing: &pacing, Hours: plan.Hours},
		})
	})
}

func (at *episodeTx) pacing(plan Plan) (storage.Pacing, error) {
	pacing := storage.Pacing{Pace: plan.Pace, Tactical: plan.Tactical, Since: at.tx.Now}
	switch {
	case !slices.Contains(Paces, plan.Pace):
		return pacing, msg.Err("moderate.no-pace", "pace", string(plan.Pace))
	case plan.Pace == storage.Turns && len(plan.Order) == 0:
		return pacing, msg.Err("moderate.no-order")
	}
	present, err := partyOf(at.tx, at.review.Campaign, at.review.Episode)
	if err != nil {
		return pacing, err
	}
	for _, written := range plan.Order {
		player, err := present.find(written)
		if err != nil {
			return pacing, err
		}
		// A name can be shown, but only the account is sure to be the player's.
		account := player.Name
		if !player.Among([]string{account}) {
			account = accountOf(player)
		}
		if player.Among(pacing.Order) {
			return pacing, msg.Err("moderate.twice", "player", player.Name)
		}
		pacing.Order = append(pacing.Order, account)
	}
	if posts := at.review.Work.Posts; len(posts) > 0 {
		pacing.From = posts[0].Position
		return pacing, nil
	}
	last, err := at.tx.LastPosition(at.review.Episode.ID)
	pacing.From = last + 1
	return pacing, err
}

// Skip passes the turn of an awaited player.
func (s *Service) Skip(ctx context.Context, episode int64, gm, player string) error {
	return s.aboutPlayer(ctx, episode, player, func(at *episodeTx, m storage.Moderation) error {
		turn, err := s.TurnIn(at.tx, at.review.Episode)
		if err != nil {
			return err
		}
		if !slices.Contains(turn.Awaited, m.Player) {
			return msg.Err("moderate.not-awaited", "player", m.Player)
		}
		m.Measure, m.Round = storage.Skipped, at.review.Episode.Play.Rounds
		return at.record(gm, m)
	})
}
