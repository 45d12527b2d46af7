package draft

import (
	"context"
	"time"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Review is a draft with all that a GM needs to judge it. It holds private
// rulings and the episode's seed, so it is never for players.
type Review struct {
	storage.Draft
	Episode  storage.Episode
	Campaign storage.Campaign
	Book     *adjudicate.Rulebook
	// State is the episode as it stands: for an open draft, before its effects.
	State game.State
	// Steps are the round's posts and the GM's own actions, in the order posted.
	Steps []Step
	// Rest holds the rulings and problems of no entry: the end of the turn, a battle's.
	Rest     game.Verdict
	Notices  []Notice
	Warnings []msg.Text
	Deadline time.Time
}

// Amended returns the state that an open draft's first action is ruled on.
func (r Review) Amended() game.State {
	state := r.State.Clone()
	for _, amendment := range r.Reply.Amendments {
		state.Apply(amendment.Effects...)
	}
	return state
}

// After returns the episode as approval would leave it; once decided, as it now stands.
func (r Review) After() game.State {
	state := r.State.Clone()
	if r.Status == storage.DraftOpen {
		state.Apply(r.Reply.Effects()...)
	}
	return state
}

// Step is a post with its actions, or an action that the GM declared for no post.
type Step struct {
	// Post is nil for the latter.
	Post   *storage.Post
	Author game.Author
	// Changed is set for a post that makes the draft stale. Diff shows how, unless it was deleted.
	Changed bool
	Diff    []DiffPiece
	// Actions is empty for an untagged post.
	Actions []Action
}

// Action is an entry with what the rules made of it.
type Action struct {
	storage.Entry
	// Ruling is nil if it is held, gone, refused, or orders.
	Ruling   *game.Ruling
	Problems []game.Problem
}

// Notice is a stored notice with its words.
type Notice struct {
	storage.Notice
	Text msg.Text
	// Rerolls is set on a repost that would escape dice which players may have seen.
	Rerolls bool
	// Compared is set if the post in question is a reply of Arbiter's.
	Compared *Comparison
}

// Review returns a draft of any status for the GM to read.
func (s *Service) Review(ctx context.Context, id int64) (Review, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (Review, error) { return s.ReviewDraftIn(tx, id) })
}

// ReviewDraftIn is Review within the caller's transaction.
func (s *Service) ReviewDraftIn(tx *storage.Tx, id int64) (Review, error) {
	d, err := tx.Draft(id)
	if err != nil {
		return Review{}, err
	}
	r, err := s.load(tx, d.Episode)
	if err != nil {
		return Review{}, err
	}
	r.draft, r.index = d, index{}
	return r.review()
}

// ReviewEpisode is Review for an episode's open draft. If there is none it
// returns an empty one with id 0, which EditEpisode can fill.
func (s *Service) ReviewEpisode(ctx context.Context, episode int64) (Review, error) {
	return look(ctx, s, episode, (*round).review)
}

// ReviewIn is ReviewEpisode within the caller's transaction.
func (s *Service) ReviewIn(tx *storage.Tx, episode int64) (Review, error) {
	r, err := s.load(tx, episode)
	if err != nil {
		return Review{}, err
	}
	return r.review()
}

func (r *round) review() (review Review, err error) {
	d := r.draft
	review = Review{Draft: d, Episode: r.episode, Campaign: r.campaign, Book: r.book}
	answers := answersOf(d)
	review.State, review.Rest = r.state(), answers.rest
	review.Rest.Battle = d.Reply.Verdict.Battle
	if review.Steps, err = r.steps(answers); err != nil {
		return review, err
	}
	if d.Status != storage.DraftOpen {
		return review, nil
	}
	review.Deadline = Deadline(r.episode, d.DraftHead)
	for _, n := range d.Work.Notices {
		notice, err := r.worded(n)
		if err != nil {
			return review, err
		}
		review.Notices = append(review.Notices, notice)
	}
	if roles, err := r.authors.Roles(); err != nil {
		return review, err
	} else if len(roles.GMs) == 0 {
		review.Warnings = append(review.Warnings, msg.T("draft.no-gm"))
	}
	var posters []storage.Poster
	for _, p := range d.Work.Posts {
		posters = append(posters, storage.Poster{Name: p.Author.Name, AuthorID: p.AuthorID})
	}
	hints, err := r.misspeltGMs(posters)
	if err != nil {
		return review, err
	}
	for _, hint := range hints {
		review.Warnings = append(review.Warnings, msg.Explain(hint))
	}
	if len(d.Work.Posts) >= maxPosts {
		review.Warnings = append(review.Warnings, msg.T("draft.full", "n", maxPosts))
	}
	return review, nil
}

func (r *round) steps(answers answers) (steps []Step, err error) {
	// alone is the step of an entry that stands under no post.
	alone := func(entry storage.Entry) Step {
		return Step{Author: entry.Author, Actions: answers.of(entry)}
	}
	entries := r.draft.Work.Entries
	for _, listed := range r.draft.Work.Posts {
		for ; len(entries) > 0 && entries[0].Position < listed.Position; entries = entries[1:] {
			steps = append(steps, alone(entries[0]))
		}
		step, err := r.step(listed)
		if err != nil {
			return nil, err
		}
		var others []Step
		for ; len(entries) > 0 && entries[0].Position == listed.Position; entries = entries[1:] {
			if entries[0].Post == listed.ID {
				step.Actions = append(step.Actions, answers.of(entries[0])...)
			} else {
				others = append(others, alone(entries[0]))
			}
		}
		steps = append(append(steps, step), others...)
	}
	for _, entry := range entries {
		steps = append(steps, alone(entry))
	}
	return steps, nil
}

func (r *round) step(listed storage.RoundPost) (Step, error) {
	p, err := r.tx.Post(r.episode.ID, listed.ID)
	if err != nil {
		return Step{}, err
	}
	// The rulings were made on this version, whatever has come since.
	if p.Version != listed.Current.Version {
		if p.Body, err = r.tx.PostBody(p.Row, listed.Current.Version); err != nil {
			return Step{}, err
		}
	}
	step := Step{Post: &p, Author: listed.Author, Changed: r.draft.Stale && listed.Changed()}
	if step.Changed && !listed.Current.Deleted {
		accepted, err := r.tx.PostBody(p.Row, listed.Accepted.Version)
		if err != nil {
			return Step{}, err
		}
		step.Diff = diffPosts(accepted, p.Body)
	}
	return step, nil
}
