package draft

import (
	"errors"
	"slices"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// isRuled reports whether a post is one that the episode rules at all.
func (r *round) isRuled(p storage.Post) bool {
	inPlay := p.Role == storage.Story || p.Role == storage.Dice
	return inPlay && (p.Topic == "" || p.Position >= r.episode.TopicOf(p.ID).Start.From)
}

// letGo takes out of the round a post that is no longer part of the episode, and keeps the GM's corrections for its return.
func (r *round) letGo(p storage.Post) error {
	if r.post(p.ID) == nil {
		r.stopAsking(p.ID)
		return nil
	}
	play, work := &r.episode.Play, &r.draft.Work
	for _, entry := range slices.Clone(work.Entries) {
		if entry.Post != p.ID || entry.ByGM {
			continue
		}
		if play.Left == nil {
			play.Left = map[string]storage.LeftEntry{}
		}
		play.Left[entry.Source] = storage.LeftEntry{Round: r.keyRound(), Correction: entry.Correction}
	}
	note := r.rolledAgainNote(p)
	work.Amendments = slices.DeleteFunc(work.Amendments, func(a game.Amendment) bool { return a.Note == note })
	return r.unlist(p.ID)
}

// welcomeBack gives an entry what it had when its post was let go.
func (r *round) welcomeBack(p storage.Post, source string) {
	left, had := r.episode.Play.Left[source]
	if !had {
		return
	}
	delete(r.episode.Play.Left, source)
	r.entry(source).Correction = left.Correction
	if left.Round != r.keyRound() && !r.hasKeptDice(source) && !r.entry(source).Private { // a secret roll is on no round's key
		r.tellRolledAgain(p)
	}
}

// inherit looks for a post that is coming into the round in the other episodes that have held its topic.
// It returns the slots that were answered there, and has the reply say so if the post was only drafted there.
func (r *round) inherit(p storage.Post) (answered []storage.Slot, err error) {
	topic := r.episode.TopicOf(p.ID)
	copies, known := r.copies[topic.Key]
	if !known {
		if copies, err = r.tx.Copies(topic); err != nil {
			return nil, err
		}
		r.copies[topic.Key] = copies
	}
	wasDrafted := false
	for _, other := range copies {
		if other.Key == "" && topic.Key == "" {
			continue // an episode that is begun again has the same keys
		}
		theirs, err := r.tx.Post(other.Episode, other.PostID(topic.ForumID(p.ID)))
		if errors.Is(err, storage.ErrNotFound) {
			continue
		}
		slots, _, unread := r.tx.Slots(theirs.Row)
		if err = errors.Join(err, unread); err != nil {
			return nil, err
		}
		for _, slot := range slots {
			wasDrafted = wasDrafted || !slot.Answered && !slot.Tag.Private // the reply must not give away that there is a secret roll
			if slot.Answered && !slices.ContainsFunc(answered, func(s storage.Slot) bool { return ingest.SameTag(s.Tag, slot.Tag) }) {
				answered = append(answered, storage.Slot{Source: sourceOf(p.ID, len(answered)+1), Tag: slot.Tag, Answered: true})
			}
		}
	}
	if wasDrafted && answered == nil {
		r.tellRolledAgain(p)
	}
	return answered, nil
}

func (r *round) rolledAgainNote(p storage.Post) string {
	engine, topic, id := r.episode.Locate(p.ID)
	note := msg.T("topics.rolled-again", "author", p.Author, "post", id, "url", forum.PostURL(engine, topic, id))
	return note.In(r.campaign.Settings.Language)
}

// tellRolledAgain tells the players, once, that a GM may have seen other dice for a post.
func (r *round) tellRolledAgain(p storage.Post) {
	work, note := &r.draft.Work, r.rolledAgainNote(p)
	if !slices.ContainsFunc(work.Amendments, func(a game.Amendment) bool { return a.Note == note }) {
		work.Amendments = append(work.Amendments, game.Amendment{Note: note})
	}
}

// meantReply finds the post that a GM says is a reply. A number typed from the forum means the topic that replies go to.
func (r *round) meantReply(d storage.Draft, postID string) (storage.Post, error) {
	p, err := r.tx.Post(d.Episode, postID)
	if latest := r.episode.Latest(); latest.Key != "" && (err != nil || !bearsMark(p, d)) {
		if inLatest, missing := r.tx.Post(d.Episode, latest.PostID(postID)); missing == nil {
			return inLatest, nil
		}
	}
	if err == nil && p.Role != storage.Story {
		err = msg.Err("topics.not-story", "post", postID, "topic", r.episode.Latest().Name())
	}
	return p, err
}
