// Package placing decides in which one episode a post of a dice topic is ruled.
package placing

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// all is no limit on a list of posts.
const all = -1

// Run places the new posts of an episode's dice topics. A post is placed once, so no edit takes it to other dice.
func Run(ctx context.Context, store *storage.Store, episode int64) error {
	e, err := storage.Get(ctx, store, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(episode) })
	for _, listed := range e.More {
		if listed.TakesDice() && listed.ReadWhole && e.Closed.IsZero() {
			err = errors.Join(err, store.Write(ctx, func(tx *storage.Tx) error {
				t, err := Open(tx, episode, listed.Key)
				if err != nil {
					return err
				}
				return t.placeAll()
			}))
		}
	}
	return err
}

// Topic is a dice topic as one episode holds it, within one transaction.
type Topic struct {
	storage.EpisodeTopic
	// Served are the open episodes that take dice from it.
	Served []storage.Episode

	tx *storage.Tx
	// copies are every episode's, this one's first.
	copies []storage.EpisodeTopic
	// stories are the board's episodes, closed and binned too, loaded for the first post that needs them.
	stories []*story
}

// Open returns an episode's dice topic.
func Open(tx *storage.Tx, episode int64, key string) (*Topic, error) {
	own, err := tx.TopicKeyed(episode, key)
	if err != nil || !own.TakesDice() {
		return nil, cmp.Or(err, msg.Err("topics.not-dice", "topic", own.Name()))
	}
	others, othersErr := tx.Copies(own)
	holders, err := tx.TopicsAt(own.URL)
	t := &Topic{EpisodeTopic: own, tx: tx, copies: append([]storage.EpisodeTopic{own}, others...)}
	for _, holder := range holders {
		e, err := tx.Episode(holder.Episode)
		if err != nil {
			return nil, err
		}
		if e.Closed.IsZero() {
			t.Served = append(t.Served, e)
		}
	}
	return t, cmp.Or(err, othersErr)
}

func (t *Topic) serves(episode int64) bool {
	return slices.ContainsFunc(t.Served, func(e storage.Episode) bool { return e.ID == episode })
}

// copiesOf returns a post as each episode that has read it holds it.
func (t *Topic) copiesOf(forumID string) (posts []storage.Post, err error) {
	for _, held := range t.copies {
		p, err := t.tx.Post(held.Episode, held.PostID(forumID))
		if err == nil {
			posts = append(posts, p)
		} else if !errors.Is(err, storage.ErrNotFound) {
			return nil, err
		}
	}
	return posts, nil
}

func (t *Topic) placeAll() error {
	if t.Start.Pending {
		if err := t.setPastApart(); err != nil {
			return err
		}
	}
	unplaced, unplacedErr := t.tx.PostsPlaced(t.EpisodeTopic, storage.Unplaced, all)
	unsure, err := t.tx.PostsPlaced(t.EpisodeTopic, storage.Unsure, all)
	if err = cmp.Or(unplacedErr, err); err != nil {
		return err
	}
	for _, p := range slices.Concat(unplaced, unsure) {
		where, err := t.placementOf(p)
		if err == nil && where != p.Placed {
			err = t.tx.PlacePost(p, where)
		}
		if err != nil {
			return err
		}
	}
	return t.askAboutStranded()
}

// placementOf follows what another episode's copy says, and decides only if none says anything.
func (t *Topic) placementOf(p storage.Post) (storage.Placement, error) {
	copies, err := t.copiesOf(t.ForumID(p.ID))
	if err != nil {
		return 0, err
	}
	var decided storage.Placement
	for _, held := range copies {
		// A copy that no longer serves its episode may have missed what was decided since.
		isCurrent := t.serves(held.Episode) && (held.Placed <= 0 || t.serves(int64(held.Placed)))
		answered, err := t.isAnswered(held)
		switch {
		case err != nil || answered || isCurrent && held.Placed == storage.Placement(held.Episode):
			return storage.Placement(held.Episode), err
		case held.Placed == storage.Unplaced || held.Placed == storage.Past:
		case isCurrent && held.Placed != storage.NotHere, held.Placed == storage.Nowhere:
			decided = max(cmp.Or(decided, held.Placed), held.Placed)
		default:
			decided = cmp.Or(decided, storage.Unsure)
		}
	}
	if decided != storage.Unplaced {
		return decided, nil
	}
	return t.decide(p)
}

func (t *Topic) isAnswered(p storage.Post) (bool, error) {
	slots, _, err := t.tx.Slots(p.Row)
	return slices.ContainsFunc(slots, func(s storage.Slot) bool { return s.Answered }), err
}

// askAboutStranded asks about what was placed in an episode that has since closed, or let the topic go, without answering it.
func (t *Topic) askAboutStranded() error {
	for _, other := range t.copies {
		if t.serves(other.Episode) {
			continue
		}
		stranded, err := t.tx.Stranded(t.EpisodeTopic, other)
		for _, p := range stranded {
			err = cmp.Or(err, t.tx.PlacePost(p, storage.Unsure))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// setPastApart ends the topic's past, but for the posts that the other copies have given to this episode.
func (t *Topic) setPastApart() error {
	last, err := t.endOfPast()
	if err = cmp.Or(err, t.tx.SetPastApart(t.EpisodeTopic, last)); err != nil {
		return err
	}
	here := storage.Placement(t.Episode)
	for _, other := range t.copies[1:] {
		given, err := t.tx.PostsPlaced(other, here, all)
		for _, theirs := range given {
			if p, missing := t.tx.Post(t.Episode, t.PostID(other.ForumID(theirs.ID))); missing == nil {
				err = cmp.Or(err, t.tx.PlacePost(p, here))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// endOfPast returns the place of the last post that is not ruled.
func (t *Topic) endOfPast() (int64, error) {
	e, episodeErr := t.tx.Episode(t.Episode)
	c, campaignErr := t.tx.Campaign(e.Campaign)
	marks, err := t.tx.TopicMarksBetween(t.EpisodeTopic, math.MinInt64, math.MaxInt64, all)
	if err = cmp.Or(episodeErr, campaignErr, err); err != nil {
		return 0, err
	}
	if i := slices.IndexFunc(marks, func(m storage.PostMark) bool { return m.ID == t.Start.After }); i >= 0 {
		return marks[i].Position, nil
	}
	authors := draft.AuthorsIn(t.tx, c, e)
	for _, m := range slices.Backward(marks) {
		isPast := !t.Start.Time.IsZero() && !m.Time.After(t.Start.Time)
		if t.Start.AtGM {
			author, err := authors.Of("", m.AuthorID)
			if err != nil {
				return 0, err
			}
			isPast = author.GM
		}
		if isPast {
			return m.Position, nil
		}
	}
	return math.MinInt64, nil
}
