package moderate

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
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

// Owing is who owes a post in an episode. The queue and the campaign's list both tell it.
type Owing struct {
	// Debts have the GM's last.
	Debts []Debt
	// Away names the episode's players who are away.
	Away []string
}

// Players names the debtors, but for the GM.
func (o Owing) Players() (names []string) {
	for _, debt := range o.Debts {
		names = append(names, debt.Player.Name)
	}
	return msg.NonEmpty(names...)
}

// OwingIn tells who owes a post in an open episode, whatever its pace.
func (s *Service) OwingIn(tx *storage.Tx, c storage.Campaign, e storage.Episode) (Owing, error) {
	turn, turnErr := s.TurnIn(tx, e)
	q, queueErr := s.queueOf(tx, c, e)
	commanders, commandersErr := tx.Commanders(e.ID)
	replies, repliesErr := tx.Drafts(e.ID, storage.DraftApproved, storage.DraftPosted)
	open, err := tx.OpenDraft(e.ID)
	if errors.Is(err, storage.ErrNotFound) {
		err = nil
	}
	story, storyErr := storyOf(tx, c, e, open.Work)
	if err = errors.Join(turnErr, queueErr, storyErr, commandersErr, repliesErr, err); err != nil {
		return Owing{}, err
	}
	isUnposted := func(reply storage.DraftHead) bool { return reply.Status == storage.DraftApproved }
	hasActions := slices.ContainsFunc(open.Work.Entries, func(entry storage.Entry) bool { return !entry.Gone })
	debts, waitsForAll, gmAnswers := turn.Debts, turn.Pace != storage.Turns, len(open.Work.Posts) > 0 || hasActions
	switch battle := open.Reply.Verdict.Battle; {
	case len(replies) > 0 && isUnposted(replies[len(replies)-1]) && len(open.Work.Posts) == 0:
		debts = nil // until the topic shows the reply, players have nothing to answer
	case turn.Pace != storage.Free || turn.Tactical:
	case battle != nil || len(commanders) > 0:
		if battle != nil {
			commanders = battle.Awaited
		}
		debts, err = q.ordersOwed(commanders, cmp.Or(e.Play.RoundBegan, open.Opened), turn.Hours)
	default:
		debts, waitsForAll = story.debts(q, turn.Hours, open.Work.Posts, hasActions), false
	}
	switch unposted := slices.IndexFunc(replies, isUnposted); {
	case unposted >= 0:
		debts = append(debts, Debt{Since: replies[unposted].Decided.In(q.zone)})
	case gmAnswers && len(debts) == 0:
		debts = append(debts, Debt{Since: cmp.Or(story.last, open.Opened).In(q.zone)})
	case hasActions && !waitsForAll:
		debts = append(debts, Debt{Since: open.Opened.In(q.zone)})
	}
	return Owing{debts, q.whoIsAway()}, err
}

// ordersOwed gives a debt to each commander who is not away, or to whoever has their units now.
func (q *queue) ordersOwed(accounts []string, began time.Time, hours int) (debts []Debt, err error) {
	var commanders []game.Author
	for _, account := range accounts {
		commanders = append(commanders, q.seating.author(account))
	}
	seats, err := q.seating.seat(commanders)
	for _, commander := range seats {
		if !q.away.Has(commander.Author, q.now) {
			debts = append(debts, q.debt(commander, began, hours))
		}
	}
	return debts, err
}

// story is who has written in an episode's story topics.
type story struct {
	// sinceGM are the players' posts after the GM's latest answer: all of them, if there is none.
	sinceGM        []storage.Posting
	lastByGM, last time.Time
	// answered is the position of that answer.
	answered int64
}

func storyOf(tx *storage.Tx, c storage.Campaign, e storage.Episode, open storage.Work) (s story, err error) {
	postings, postingsErr := tx.Postings(e.ID, math.MinInt64)
	outlet, err := tx.Outlet(e.Board)
	if err = errors.Join(postingsErr, err); err != nil {
		return s, err
	}
	authors := draft.AuthorsIn(tx, c, e)
	for _, p := range slices.Backward(postings) {
		author, err := authors.Of(p.Author, p.AuthorID)
		if err != nil {
			return s, err
		}
		if !author.GM && !author.Among(outlet.Accounts) {
			s.sinceGM = append(s.sinceGM, p)
			continue
		}
		if ok, err := answers(tx, e, open, p); err != nil {
			return s, err
		} else if ok {
			s.lastByGM, s.answered = p.Written(), p.Position
			break
		}
	}
	s.last = s.lastByGM
	if len(s.sinceGM) > 0 {
		s.last = s.sinceGM[0].Written()
	}
	slices.Reverse(s.sinceGM)
	return s, nil
}

// answers reports whether a GM's post gives the players something new to answer.
// One in the midst of the open round does so only until the GM says that the round goes on.
func answers(tx *storage.Tx, e storage.Episode, open storage.Work, posting storage.Posting) (bool, error) {
	p, err := tx.Post(e.ID, posting.Post)
	if err != nil || stamp.IsHashLine(p.Body.OwnText()) {
		return false, err
	}
	waitsBefore := func(listed storage.RoundPost) bool { return !listed.Author.GM && listed.Position < p.Position }
	asksAbout := func(n storage.Notice) bool { return n.Kind == storage.ByHand && n.Post == p.ID }
	if !slices.ContainsFunc(open.Posts, waitsBefore) || slices.ContainsFunc(open.Notices, asksAbout) {
		return true, nil
	}
	return tx.IsReply(p.Row) // an earlier round's, posted late
}

// debts are those of an episode with no turn order. Everyone owes an answer to the GM's post: a post, or a roll in a dice topic.
// Where the players go round by themselves, the next is whoever has been silent longest.
func (s story) debts(q *queue, hours int, open []storage.RoundPost, hasActions bool) (debts []Debt) {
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
		hasRolled := slices.ContainsFunc(open, func(p storage.RoundPost) bool {
			return p.Dice && !p.Current.Deleted && p.Position > s.answered && q.seat(p.Author.Accounts...) == i
		})
		if posts[i] == 0 && !hasRolled && !s.lastByGM.IsZero() {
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
