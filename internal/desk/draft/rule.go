package draft

import (
	"errors"
	"slices"
	"sync"
	"time"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// renewAuthors follows changes to who is a GM.
func (r *round) renewAuthors() error {
	work := &r.draft.Work
	authors := map[string]game.Author{}
	for i, p := range work.Posts {
		author, err := r.authors.Of(p.Author.Name, p.AuthorID)
		if err != nil {
			return err
		}
		work.Posts[i].Author, authors[p.ID] = author, author
	}
	for i, entry := range work.Entries {
		if author, listed := authors[entry.Post]; listed && !entry.ByGM {
			work.Entries[i].Author = author
		}
	}
	return nil
}

// rule puts the chosen entries before the rules, on the episode's state with the draft's amendments.
func (r *round) rule(chosen func(storage.Entry) bool) (game.Verdict, error) {
	state, _ := r.amendedState()
	work := &r.draft.Work
	players, err := r.tx.RemovedPlayers(r.episode)
	if err != nil {
		return game.Verdict{}, err
	}
	removed := removals(players)
	removed.unseat(&state)
	round := game.Round{
		State: state, Dice: r.table(), EndsTurn: !work.KeepsTurn, ForumDice: r.campaign.Settings.ForumDice, Battle: work.Battle,
		Order: work.Order,
	}
	// Of a campaign's characters, only those whose players have posted here are "everyone".
	posters := sync.OnceValues(r.authors.Players)
	var unread error
	round.Present = func(actor game.Actor) bool {
		var all []game.Author
		all, unread = posters()
		players := actor.PlayersSince(r.episode.Created)
		return len(all) == 0 || len(actor.Players) == 0 ||
			slices.ContainsFunc(all, func(poster game.Author) bool { return poster.Among(players) })
	}
	var problems []game.Problem
	for _, entry := range work.Entries {
		if entry.Held || entry.Gone || !chosen(entry) {
			continue
		}
		if isWithheld(entry) {
			if !entry.Correction.Cancelled {
				problems = append(problems, repeatProblem(entry))
			}
			continue
		}
		if isRepeat(entry) {
			entry.Doubt = nil
		}
		if refusal, refused := removed.refuse(entry); refused {
			problems = append(problems, refusal...)
			continue
		}
		if entry.Kind == game.OrdersTag && r.pastDeadline() {
			round.Battle.Closed = true
		}
		declaration, err := r.asWritten(entry, state.Cast)
		if err == nil {
			declaration, err = r.asGMHere(declaration, state.Cast)
		}
		if err != nil {
			return game.Verdict{}, err
		}
		round.Declarations = append(round.Declarations, declaration)
	}
	for _, p := range work.Posts {
		if p.TooLong {
			problems = append(problems, game.Problem{Code: "post-too-long", Post: p.ID, Message: msg.T("draft.post-too-long")})
		}
	}
	verdict, err := r.book.Rule(round)
	r.excuseAway(verdict.Battle)
	verdict.Problems = append(verdict.Problems, problems...)
	return verdict, errors.Join(err, unread)
}

// Deadline returns when players' time for the draft's round runs out, or the zero time.
func Deadline(e storage.Episode, d storage.DraftHead) time.Time {
	began := e.Play.RoundBegan
	if began.IsZero() {
		began = d.Opened
	}
	// Under strict turns the hours are for each turn, and the round has no deadline.
	if e.Settings.RoundHours == 0 || began.IsZero() || e.Settings.Pacing.Pace == storage.Turns {
		return time.Time{}
	}
	return began.Add(time.Duration(e.Settings.RoundHours) * time.Hour)
}

func (r *round) pastDeadline() bool {
	deadline := Deadline(r.episode, r.draft.DraftHead)
	return !deadline.IsZero() && !r.tx.Now.Before(deadline)
}
