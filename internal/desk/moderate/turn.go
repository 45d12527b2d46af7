package moderate

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/storage"
)

// Turn says who owes a post.
type Turn struct {
	storage.Pacing
	Hours int
	// Awaited are the players who owe a post now: under strict turns, one.
	Awaited []string
	// Debts say since when each of them does.
	Debts []Debt
	// Deadline is the nearest, in the board's zone, or zero if there is none. Stalled is set once it has passed with someone awaited.
	Deadline time.Time
	Stalled  bool
	// Reminder is drafted, in the campaign's language, while anyone is awaited.
	Reminder string
	// Unchecked is set if turns are to be kept, but the campaign does not flag posts out of turn.
	Unchecked bool

	// early names, for a post that came out of turn, those who should have posted first.
	early map[string][]string
}

// queue replays who has posted since the players last all had.
type queue struct {
	seating seating
	players []seat
	done    []bool
	log     history
	early   map[string][]string
	away    storage.Absences
	now     time.Time
	zone    *time.Location
}

func (q *queue) seat(accounts ...string) int {
	if i := slices.IndexFunc(q.players, func(player seat) bool { return player.Among(accounts) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(q.players, func(player seat) bool { return game.Author{Accounts: player.others}.Among(accounts) })
}

func (q *queue) isAway(i int) bool { return q.away.Has(q.players[i].Author, q.now) }

func (q *queue) whoIsAway() (names []string) {
	for i, player := range q.players {
		if q.isAway(i) {
			names = append(names, player.Name)
		}
	}
	return names
}

func (q *queue) allBut(seats []bool) (names []string) {
	for i, player := range q.players {
		if !seats[i] {
			names = append(names, player.Name)
		}
	}
	return names
}

// isRewrite reports whether the GM asked the player for a rewrite between two positions.
func (q *queue) isRewrite(player seat, last, now int64) bool {
	return slices.ContainsFunc(q.log, func(m storage.Moderation) bool {
		return m.Measure == storage.Rewrite && player.Among([]string{m.Account}) && last <= m.Position && m.Position < now
	})
}

// TurnIn says how an episode's pace stands. For a free one it reads nothing.
func (s *Service) TurnIn(tx *storage.Tx, e storage.Episode) (Turn, error) {
	turn := Turn{Pacing: e.Settings.Pacing, Hours: e.Settings.RoundHours}
	if turn.Pace == storage.Free && !turn.Tactical || !e.Closed.IsZero() {
		return turn, nil
	}
	campaign, err := tx.Campaign(e.Campaign)
	if err != nil {
		return turn, err
	}
	return s.turnOf(tx, campaign, e)
}

// turnOf takes the campaign, which a plan may have changed without yet storing it.
func (s *Service) turnOf(tx *storage.Tx, campaign storage.Campaign, e storage.Episode) (Turn, error) {
	turn := Turn{Pacing: e.Settings.Pacing, Hours: e.Settings.RoundHours}
	book, err := s.drafts.Rulebook(campaign.Rules)
	if err != nil {
		return turn, err
	}
	turn.Unchecked = (turn.Pace == storage.Turns || turn.Tactical) && !book.KeepsTurns()
	q, err := s.queueOf(tx, campaign, e)
	if err != nil || len(q.players) == 0 {
		return turn, err
	}
	if turn.Pace == storage.Turns {
		err = turn.byTurns(tx, e, q)
	} else {
		err = turn.byRounds(tx, e, q)
	}
	turn.early = q.early
	for i, debt := range turn.Debts {
		turn.Awaited = append(turn.Awaited, debt.Player.Name)
		if i == 0 || debt.Deadline.Before(turn.Deadline) {
			turn.Deadline = debt.Deadline
		}
	}
	if len(turn.Awaited) > 0 {
		turn.Stalled = !turn.Deadline.IsZero() && !tx.Now.Before(turn.Deadline)
		turn.Reminder = reminder(turn, e.Title).In(campaign.Settings.Language)
	}
	return turn, err
}

func (s *Service) queueOf(tx *storage.Tx, c storage.Campaign, e storage.Episode) (*queue, error) {
	present, partyErr := partyOf(tx, c, e)
	var state game.State
	var stateErr error
	if e.Settings.Pacing.Order == nil { // otherwise the order says who plays
		state, stateErr = s.drafts.StateIn(tx, e.ID, draft.Whole)
	}
	log, logErr := tx.ModerationLog(e.ID)
	zone, zoneErr := s.drafts.Zones(tx, e)
	q := &queue{log: log, early: map[string][]string{}, away: c.Settings.Away, now: tx.Now, zone: zone}
	return q, errors.Join(partyErr, stateErr, logErr, zoneErr, q.sit(c, e, present, state))
}

// sit gives a seat to each of the order or, with no order, to each who plays in the state.
func (q *queue) sit(c storage.Campaign, e storage.Episode, present party, state game.State) error {
	order, players := e.Settings.Pacing.Order, present.posters
	if order != nil {
		players = nil
	}
	for _, account := range order {
		if player, ok := present.account(account); ok {
			players = append(players, player)
		}
	}
	q.seating = newSeating(c, e, q.now, present)
	seats, err := q.seating.seat(players)
	q.players = slices.DeleteFunc(seats, func(player seat) bool {
		takesPart := order != nil || isPlaying(player.Author, state)
		return !takesPart || q.log.isRemoved(player.Author) || present.roles.IsGM(player.Author)
	})
	q.done = make([]bool, len(q.players))
	return err
}

// byRounds awaits one post from each player, in any order, until the GM answers.
// A roll in a dice topic will do for one, and is never a second.
func (t *Turn) byRounds(tx *storage.Tx, e storage.Episode, q *queue) error {
	open, err := tx.OpenDraft(e.ID)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	for _, m := range q.log {
		if i := q.seat(m.Account); i >= 0 && m.Measure == storage.Skipped && m.Round == e.Play.Rounds {
			q.done[i] = true
		}
	}
	last := map[int]int64{}
	posted := slices.Clone(q.done) // whoever has deleted their post is awaited again, but keeps nobody waiting
	for i, player := range q.players {
		posted[i] = posted[i] || q.away.Between(player.Author, open.Opened, q.now) != nil
	}
	for _, p := range open.Work.Posts {
		i := q.seat(p.Author.Accounts...)
		if i < 0 {
			continue
		}
		posted[i], q.done[i] = true, q.done[i] || !p.Current.Deleted
		if p.Current.Deleted || p.Dice {
			continue
		}
		if before, again := last[i]; again && t.Tactical && !q.isRewrite(q.players[i], before, p.Position) {
			q.early[p.ID] = q.allBut(posted)
		}
		last[i] = p.Position
	}
	began := cmp.Or(e.Play.RoundBegan, open.Opened, t.Since)
	for i, player := range q.players {
		if !q.done[i] && !q.isAway(i) {
			t.Debts = append(t.Debts, q.debt(player, began, t.Hours))
		}
	}
	if t.Hours > 0 { // it stands if nobody is awaited
		open.Opened = cmp.Or(open.Opened, t.Since)
		t.Deadline = draft.Deadline(e, open.DraftHead).In(q.zone)
	}
	return nil
}

// byTurns goes round the order, whenever the GM answers. A post that comes early
// uses up its author's turn, and a turn whose time has run out may be passed over.
// So may one whose post was deleted, and its player may then post again in its place. Nobody waits for one who is away.
func (t *Turn) byTurns(tx *storage.Tx, e storage.Episode, q *queue) error {
	postings, err := tx.AllPostings(e.ID, t.From)
	if err != nil {
		return err
	}
	began, allowed := t.Since, time.Duration(t.Hours)*time.Hour
	pass := func(i int, when time.Time) {
		if i == slices.Index(q.done, false) && when.After(began) {
			began = when
		}
		q.done[i] = true
		if !slices.Contains(q.done, false) {
			clear(q.done)
		}
	}
	skips := slices.DeleteFunc(slices.Clone(q.log), func(m storage.Moderation) bool {
		return m.Measure != storage.Skipped || m.Time.Before(t.Since) || q.seat(m.Account) < 0
	})
	skipBefore := func(position int64) {
		for ; len(skips) > 0 && skips[0].Position < position; skips = skips[1:] {
			pass(q.seat(skips[0].Account), skips[0].Time)
		}
	}
	last := map[int]int64{}
	deleted, mayRepost := map[int]time.Time{}, map[int]bool{}
	for _, p := range postings {
		skipBefore(p.Position)
		i := q.seat(draft.IDAccount(p.AuthorID))
		if i < 0 {
			continue
		}
		when := cmp.Or(p.Time, p.Seen)
		if p.Deleted {
			deleted[i] = when
			continue
		}
		before, again := last[i]
		isRepost := mayRepost[i]
		last[i], mayRepost[i] = p.Position, false
		delete(deleted, i)
		if again && q.isRewrite(q.players[i], before, p.Position) {
			continue
		}
		next := slices.Index(q.done, false)
		for ; next != i; next = slices.Index(q.done, false) {
			if written, ok := deleted[next]; ok {
				pass(next, written)
				delete(deleted, next)
				mayRepost[next] = true
			} else if absence := q.away.Between(q.players[next].Author, began, when); absence != nil {
				pass(next, absence.Since)
			} else if allowed > 0 && when.After(began.Add(allowed)) {
				pass(next, began.Add(allowed))
			} else {
				break
			}
		}
		if next != i && isRepost {
			continue
		}
		if next != i {
			q.early[p.Post] = []string{q.players[next].Name}
		}
		if !q.done[i] {
			pass(i, when)
		}
	}
	skipBefore(math.MaxInt64)
	for range 2 * len(q.players) { // the rest of this lap, and a whole one
		next := slices.Index(q.done, false)
		absence := q.away.Between(q.players[next].Author, q.now, q.now)
		if absence == nil {
			t.Debts = []Debt{q.debt(q.players[next], began, t.Hours)}
			break
		}
		pass(next, absence.Since)
	}
	return nil
}
