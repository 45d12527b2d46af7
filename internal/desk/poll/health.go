package poll

import (
	"errors"
	"time"

	"arbiter/storage"
)

// TopicHealth is how a topic stands on its forum. An episode's is its first topic's, but for Locked and Moved, which are its latest's.
type TopicHealth struct {
	// Paused is set while the GM has unticked it in its section.
	Paused bool
	// Quiet is set if a section's list shows nothing new in it, and nothing else calls for a poll.
	Quiet bool
	// Locked and Moved are reasons to ask the GM whether to close it.
	Locked, Moved bool
	// Failing is set if the episode's error is that of its last poll.
	Failing bool
	// NewAddress is where its board redirects it for good, if that is what the poll failed by.
	NewAddress string
	// SectionURL is the section that its pages say it is in.
	SectionURL string
	// Reread is when its old pages were last reread.
	Reread time.Time
	// LoadingHistory is set while the topic has been read from the position Tail to its end, but not all before it.
	LoadingHistory bool
	Tail           int64
	// Vanished is set if something is missing that the GM may confirm as deleted.
	Vanished bool
	// LaterTopics are the episode's other topics.
	LaterTopics []LaterTopic
}

// LaterTopic is a topic that is not its episode's first, with how it stands.
type LaterTopic struct {
	storage.EpisodeTopic
	Health TopicHealth
	// Unsure are the latest posts of a dice topic that wait for the GM to say where they are ruled.
	Unsure []storage.Post
}

// mostUnsure bounds the questions that are put at once about one topic.
const mostUnsure = 20

// longestQuiet is how long a section's list is believed. It shows no whisper, and no post that was merged into the last.
const longestQuiet = 40 * time.Minute

// HealthOf tells how an episode's topics stand.
func HealthOf(tx *storage.Tx, e storage.Episode) (TopicHealth, error) {
	s, err := HealthOfTopic(tx, e.First())
	if err != nil {
		return s, err
	}
	for _, t := range e.Topics()[1:] {
		later := LaterTopic{EpisodeTopic: t}
		if later.Health, err = HealthOfTopic(tx, t); err != nil {
			return s, err
		}
		if t.TakesDice() {
			if later.Unsure, err = tx.PostsPlaced(t, storage.Unsure, mostUnsure); err != nil {
				return s, err
			}
		}
		if t.Role == storage.Story {
			// A topic that has been continued is locked, filed away and unticked as a matter of course.
			s.Locked, s.Moved, s.Quiet, s.Paused = later.Health.Locked, false, s.Quiet || s.Paused, false
		}
		s.LaterTopics = append(s.LaterTopics, later)
	}
	return s, nil
}

// listedAs returns a topic's row in a section. A later topic goes by no list, and is opened at every pass.
func listedAs(tx *storage.Tx, t storage.EpisodeTopic) (storage.SectionTopic, error) {
	if t.Key != "" {
		return storage.SectionTopic{}, nil
	}
	return tx.ListedAs(t.Episode)
}

// HealthOfTopic tells how one topic stands.
func HealthOfTopic(tx *storage.Tx, t storage.EpisodeTopic) (TopicHealth, error) {
	bookmark, err := tx.TopicBookmark(t)
	if err != nil {
		return TopicHealth{}, err
	}
	at, _ := placeOf(bookmark) // one that is garbled fails the poll, and so is the episode's error
	s := TopicHealth{Locked: bookmark.Locked, SectionURL: bookmark.SectionURL, Reread: bookmark.Reread}
	s.LoadingHistory, s.Tail = at.Whole && at.History.Loading(), at.History.Until
	if !t.Error.IsZero() {
		s.Failing, s.NewAddress, s.Vanished = at.Failed, at.NewAddress, at.Asks
	}
	row, err := listedAs(tx, t)
	if err != nil || row.Section == 0 {
		return s, err
	}
	s.Paused = !row.Followed
	section, err := tx.Section(row.Section)
	if err != nil || row.Gone {
		// A list read while its topics were being bumped can lack one that is still there.
		s.Moved = bookmark.SectionURL != section.URL || !t.Error.IsZero()
		return s, err
	}
	s.Locked = row.Locked
	failing := !t.Error.IsZero() || !section.Error.IsZero()
	unchanged := row.Stamp != "" && row.Stamp == bookmark.Stamp && tx.Now.Sub(bookmark.Fresh) < longestQuiet
	if !t.ReadWhole || !at.Whole || failing || !unchanged {
		return s, nil
	}
	// A list does not show edits, so the posts of an open draft are reread all the same.
	if _, err = tx.OpenDraft(t.Episode); errors.Is(err, storage.ErrNotFound) {
		s.Quiet, err = true, nil
	}
	return s, err
}
