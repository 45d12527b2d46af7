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

// Debt is a post that somebody owes.
type Debt struct {
	// Player is empty for the GM.
	Player game.Author
	Since  time.Time
	// Deadline is zero if there is none.
	Deadline time.Time
	Late     bool
}

// debt counts from the start of the turn, or from when the player came back or took the seat.
func (q *queue) debt(player seat, began time.Time, hours int) Debt {
	d := Debt{Player: player.Author, Since: q.away.CountFrom(player.Author, later(began, player.since), q.now).In(q.zone)}
	if hours > 0 && !d.Since.IsZero() {
		d.Deadline = d.Since.Add(time.Duration(hours) * time.Hour)
		d.Late = !q.now.Before(d.Deadline)
	}
	return d
}

// DebtsIn lists who owes a post in an open episode, whatever its pace. The GM comes last.
func (s *Service) DebtsIn(tx *storage.Tx, c storage.Campaign, e storage.Episode) ([]Debt, error) {
	turn, turnErr := s.TurnIn(tx, e)
	q, queueErr := s.queueOf(tx, c, e)
	story, storyErr := storyOf(tx, c, e)
	commanders, commandersErr := tx.Commanders(e.ID)
	approved, approvedErr := tx.Drafts(e.ID, storage.DraftApproved)
	open, err := tx.OpenDraft(e.ID)
	if errors.Is(err, storage.ErrNotFound) {
		err = nil
	}
	if err := errors.Join(turnErr, queueErr, storyErr, commandersErr, approvedErr, err); err != nil {
		return nil, err
	}
	// Until the topic shows an approved reply, players have nothing to answer.
	if n := len(approved); n > 0 && len(open.Work.Posts) == 0 && story.lastByGM.Before(approved[n-1].Decided.Add(-time.Minute)) {
		return []Debt{{Since: approved[n-1].Decided.In(q.zone)}}, nil
	}
	hasActions := slices.ContainsFunc(open.Work.Entries, func(entry storage.Entry) bool { return !entry.Gone })
	debts, waitsForAll, gmAnswers := turn.Debts, turn.Pace != storage.Turns, len(open.Work.Posts) > 0 || hasActions
	switch battle := open.Reply.Verdict.Battle; {
	case turn.Pace != storage.Free || turn.Tactical:
	case battle != nil || len(commanders) > 0:
		if battle != nil {
			commanders = battle.Awaited
		}
		owing, _ := Expected(c, e, tx.Now, commanders)
		for _, account := range owing {
			player := seat{Author: named(account)}
			if i := q.seat(account); i >= 0 {
				player = q.players[i]
			}
			debts = append(debts, q.debt(player, cmp.Or(e.Play.RoundBegan, open.Opened), turn.Hours))
		}
	default:
		debts, waitsForAll = story.debts(q, turn.Hours, hasActions), false
	}
	switch {
	case gmAnswers && len(debts) == 0:
		debts = append(debts, Debt{Since: cmp.Or(story.last, open.Opened).In(q.zone)})
	case hasActions && !waitsForAll:
		debts = append(debts, Debt{Since: open.Opened.In(q.zone)})
	}
	return debts, nil
}

// story is who has written in an episode's story topics.
type story struct {
	// sinceGM are the posts after the GM's latest: all of them, if no GM has written.
	sinceGM        []storage.Posting
	lastByGM, last time.Time
}

func storyOf(tx *storage.Tx, c storage.Campaign, e storage.Episode) (s story, err error) {
	postings, postingsErr := tx.Postings(e.ID, math.MinInt64)
	outlet, err := tx.Outlet(e.Board)
	if err = errors.Join(postingsErr, err); err != nil || len(postings) == 0 {
		return s, err
	}
	s.sinceGM, s.last = postings, postings[len(postings)-1].Written()
	isPlayer := map[string]bool{}
	for i, p := range slices.Backward(postings) {
		if isPlayer[p.AuthorID] {
			continue
		}
		author, err := draft.AuthorOf(tx, c, e, p.Author, p.AuthorID)
		if err != nil {
			return s, err
		}
		if author.GM || author.Among(outlet.Accounts) {
			s.sinceGM, s.lastByGM = postings[i+1:], p.Written()
			break
		}
		isPlayer[p.AuthorID] = true
	}
	return s, nil
}

// debts are those of an episode with no turn order. Everyone owes an answer to the GM's post.
// Where the players go round by themselves, the next is whoever has been silent longest.
func (s story) debts(q *queue, hours int, hasActions bool) (debts []Debt) {
	posts, latest := make([]int, len(q.players)), make([]int, len(q.players))
	for n, p := range s.sinceGM {
		if i := q.seat(draft.IDAccount(p.AuthorID)); i >= 0 {
			posts[i]++
			latest[i] = n + 1
		}
	}
	next := -1
	for i, player := range q.players {
		if q.isAway(i) {
			continue
		}
		if posts[i] == 0 && !s.lastByGM.IsZero() {
			debts = append(debts, q.debt(player, s.lastByGM, hours))
		}
		if next < 0 || latest[i] < latest[next] {
			next = i
		}
	}
	if next < 0 || debts != nil {
		return debts
	}
	needsGM := hasActions || !s.lastByGM.IsZero() && slices.Max(posts) < 2
	if needsGM || latest[next] == len(s.sinceGM) {
		return nil
	}
	return []Debt{q.debt(q.players[next], s.last, hours)}
}
