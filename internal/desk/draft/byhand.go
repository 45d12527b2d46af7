package draft

import (
	"context"
	"slices"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
	"arbiter/storage"
)

// askIfAnswered asks about a GM's post that follows some of the round.
func (r *round) askIfAnswered(p storage.Post) {
	if posts := r.draft.Work.Posts; len(posts) > 0 && posts[0].Position < p.Position {
		r.notify(storage.Notice{Kind: storage.ByHand, Post: p.ID, Position: p.Position})
	}
}

// stopAsking takes back askIfAnswered.
func (r *round) stopAsking(postID string) {
	r.dismiss(storage.Notice{Kind: storage.ByHand, Post: postID}.ID())
}

// checkNotAnswered refuses while a post that is asked about bears a mark: it is a reply, and
// most likely this round's, approved in a database since replaced by its backup.
func (r *round) checkNotAnswered() (refusal, err error) {
	for _, n := range r.draft.Work.Notices {
		if n.Kind != storage.ByHand {
			continue
		}
		p, err := r.tx.Post(r.episode.ID, n.Post)
		if err != nil {
			return nil, err
		}
		if p.Deleted.IsZero() && len(stamp.Marks(p.Body.OwnText())) > 0 {
			return msg.Err("draft.maybe-answered", "author", p.Author), nil
		}
	}
	return nil, nil
}

// Answer is what the GM says a post of their own did to the round before it.
type Answer string

// Answers.
const (
	ApplyEffects Answer = "apply"
	DropEffects  Answer = "drop"
	KeepWaiting  Answer = "wait"
)

// AnswerByHand settles what stands before a GM's own post. Later posts, and
// held actions, go to the next draft.
func (s *Service) AnswerByHand(ctx context.Context, seen Seen, postID string, answer Answer) error {
	_, err := s.inDraft(ctx, seen, func(r *round) error {
		p, err := r.tx.Post(r.episode.ID, postID)
		if err != nil {
			return err
		}
		r.stopAsking(postID)
		switch answer {
		case KeepWaiting:
			return nil
		case ApplyEffects, DropEffects:
			return r.endByHand(p, answer, seen.GM)
		}
		return msg.Err("draft.bad-answer", "answer", string(answer))
	})
	return err
}

func (r *round) endByHand(p storage.Post, answer Answer, gm string) error {
	// The post's own tags are not answered by it: they go on to the next draft.
	if !slices.ContainsFunc(r.draft.Work.Entries, func(e storage.Entry) bool { return e.Post == p.ID }) {
		if err := r.unlist(p.ID); err != nil {
			return err
		}
	}
	r.dismiss(storage.Notice{Kind: storage.KeyShown, Post: p.ID}.ID()) // or it alone would open the next round
	next, story := r.splitAt(p.Position)
	if len(r.draft.Work.Posts)+len(r.draft.Work.Entries) == 0 {
		return msg.Err("draft.nothing-before", "post", p.ID)
	}
	if answer == ApplyEffects && slices.ContainsFunc(r.draft.Work.Posts, storage.RoundPost.Changed) {
		return msg.Err("draft.stale", "id", r.draft.ID)
	}
	if answer == DropEffects {
		next.Amendments, r.draft.Work.Amendments = r.draft.Work.Amendments, nil
	}
	if err := r.compute(); err != nil {
		return err
	}
	// The GM's post shows no key, so the key goes on to the next draft and no die changes.
	r.draft.Reply.Proof, r.draft.ByHand = nil, true
	r.write()

	var err error
	if answer == ApplyEffects {
		err = r.applyByHand(p, gm)
	} else if err = r.markAnswered(r.draft.Work.Entries, func(storage.Entry) bool { return true }); err == nil {
		err = r.decide(storage.DraftRejected, gm)
	}
	if err != nil {
		return err
	}
	r.open(next, story)
	return r.gather()
}

func (r *round) applyByHand(p storage.Post, gm string) error {
	// Dice that belong to the round, as a battle's do, would repeat on the same key.
	if slices.ContainsFunc(r.draft.Reply.Verdict.Rolls(), r.belongsToRound) {
		r.episode.Play.Spent++
	}
	if err := r.apply(storage.DraftPosted, gm); err != nil {
		return err
	}
	_, err := r.addPart(r.draft.ID, 1, p)
	return err
}

func (r *round) belongsToRound(roll dice.Roll) bool {
	return roll.Round == r.keyRound() && r.entry(rolledFor(roll)) == nil
}

// splitAt leaves in the draft what stands before a position, and returns the rest.
func (r *round) splitAt(position int64) (next storage.Work, story game.Narration) {
	work := &r.draft.Work
	all := *work
	work.Posts, work.Entries, work.Notices = nil, nil, nil
	next.Kept = all.Kept
	for _, entry := range all.Entries {
		if entry.Position < position && !entry.Held {
			work.Entries = append(work.Entries, entry)
			continue
		}
		if entry.Position < position {
			entry.Held, entry.HeldActor = false, ""
		}
		next.Entries = append(next.Entries, entry)
		setFields(&story, takeWords(&r.draft.Story, entry.Source))
	}
	for _, p := range all.Posts {
		if p.Position < position {
			work.Posts = append(work.Posts, p)
		}
		if p.Position > position || slices.ContainsFunc(next.Entries, func(e storage.Entry) bool { return e.Post == p.ID }) {
			next.Posts = append(next.Posts, p)
		}
	}
	r.index = index{}
	for _, n := range all.Notices {
		answered := r.entry(n.Source) != nil || n.Kind == storage.ByHand && (len(next.Posts) == 0 || n.Position < next.Posts[0].Position)
		if !answered {
			next.Notices = append(next.Notices, n)
		}
	}
	if len(next.Posts) > 0 {
		// The narration may be meant for either half; the draft set aside keeps its copy.
		story.Opening, story.Closing = r.draft.Story.Opening, r.draft.Story.Closing
	}
	return next, story
}
