// Package moderate puts findings about players' posts before the GM, keeps what
// the GM decides, and knows whose turn it is. Nothing here reaches a reply.
package moderate

import (
	"context"
	"slices"
	"sync"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Service moderates the episodes of one database. Each of its calls is one transaction.
type Service struct {
	store  *storage.Store
	drafts *draft.Service
	read   sync.Map // readings by episode
}

// New returns the service for a database.
func New(store *storage.Store, drafts *draft.Service) *Service {
	s := &Service{store: store, drafts: drafts}
	drafts.Awaits = s.awaitedAfter
	return s
}

// Docket is how conduct stands in an episode. It is for the GM alone.
type Docket struct {
	Episode int64
	// Findings are those of the open draft, decided or not, in post order.
	Findings []Finding
	// Attempts are what its untagged posts seem to try, by post, best first. The same reading finds them.
	Attempts map[string][]game.Suggestion
	// Players lists those with upheld findings, and those removed.
	Players []Record
	// Permissions are the entries of the log that are in force.
	Permissions []storage.Moderation
	// Log is oldest first.
	Log  []storage.Moderation
	Turn Turn
	// Away says who of the campaign is away, and Zone is the board's.
	Away []msg.Text
	Zone *time.Location
}

// Open lists the findings that await the GM.
func (d Docket) Open() []Finding {
	return slices.DeleteFunc(slices.Clone(d.Findings), func(f Finding) bool { return f.Decision != "" })
}

// episodeTx is one episode within one transaction.
type episodeTx struct {
	*Service
	tx     *storage.Tx
	review draft.Review
	log    history
	// edits go to the draft together, once the work is done.
	edits []draft.Edit
	// onlyCounts is set if nobody is looking at the draft, so that its readings are not worth their memory.
	onlyCounts bool
}

func (s *Service) openEpisode(tx *storage.Tx, review draft.Review) (*episodeTx, error) {
	log, err := tx.ModerationLog(review.Episode.ID)
	return &episodeTx{Service: s, tx: tx, review: review, log: log}, err
}

func (s *Service) loadEpisode(tx *storage.Tx, episode int64) (*episodeTx, error) {
	review, err := s.drafts.ReviewIn(tx, episode)
	if err != nil {
		return nil, err
	}
	return s.openEpisode(tx, review)
}

// change runs work on an episode that is still open.
func (s *Service) change(ctx context.Context, episode int64, work func(*episodeTx) error) error {
	return s.store.Plan(ctx, func(tx *storage.Tx) error {
		at, err := s.loadEpisode(tx, episode)
		if err != nil {
			return err
		}
		if !at.review.Episode.Closed.IsZero() {
			return msg.Err("draft.closed", "episode", episode)
		}
		if err := work(at); err != nil || at.edits == nil {
			return err
		}
		return s.drafts.EditIn(tx, episode, at.edits...)
	})
}

func (at *episodeTx) record(gm string, m storage.Moderation) error {
	m.Episode, m.GM = at.review.Episode.ID, gm
	if len([]rune(m.Reason+m.About)) > longestReason {
		return msg.Err("moderate.too-long", "most", longestReason)
	}
	err := at.tx.AddModeration(&m)
	at.log = append(at.log, m)
	return err
}

const longestReason = 1000 // letters

// DocketIn goes with a draft under review. One that is no longer open has no findings and awaits nobody.
func (s *Service) DocketIn(tx *storage.Tx, review draft.Review) (Docket, error) {
	at, err := s.openEpisode(tx, review)
	if err != nil {
		return Docket{}, err
	}
	return at.docket()
}

// Log returns an episode's log, oldest first.
func (s *Service) Log(ctx context.Context, episode int64) ([]storage.Moderation, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) ([]storage.Moderation, error) { return tx.ModerationLog(episode) })
}

// DocketOf is DocketIn for an episode as it now stands.
func (s *Service) DocketOf(ctx context.Context, episode int64) (Docket, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (Docket, error) {
		at, err := s.loadEpisode(tx, episode)
		if err != nil {
			return Docket{}, err
		}
		return at.docket()
	})
}

func (at *episodeTx) docket() (d Docket, err error) {
	d = Docket{
		Episode: at.review.Episode.ID, Log: at.log, Permissions: at.log.permissions(),
		Players: at.log.records(at.review.Book.Strikes(), at.review.State.Cast),
	}
	if d.Zone, err = at.drafts.Zones(at.tx, at.review.Episode); err != nil {
		return d, err
	}
	for _, absence := range at.review.Campaign.Settings.Away.Lasting(at.tx.Now) {
		d.Away = append(d.Away, AwayText(absence, d.Zone))
	}
	if at.review.Status != storage.DraftOpen {
		return d, nil
	}
	if d.Turn, err = at.TurnIn(at.tx, at.review.Episode); err != nil {
		return d, err
	}
	err = at.readPosts(&d)
	return d, err
}

// CountIn reads an episode's open draft, and returns the number of findings that await the GM.
func (s *Service) CountIn(tx *storage.Tx, e storage.Episode) (int, error) {
	at, err := s.loadEpisode(tx, e.ID)
	if err != nil {
		return 0, err
	}
	at.onlyCounts = true
	docket, err := at.docket()
	return len(docket.Open()), err
}
