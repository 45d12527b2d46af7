package poll

import (
	"errors"
	"time"

	"arbiter/storage"
)

// TopicHealth is how an open episode's topic stands on its forum.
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
}

// longestQuiet is how long a section's list is believed. It shows no whisper, and no post that was merged into the last.
const longestQuiet = 40 * time.Minute

// HealthOf tells how an episode's topic stands.
func HealthOf(tx *storage.Tx, e storage.Episode) (TopicHealth, error) {
	bookmark, err := tx.Bookmark(e.ID)
	if err != nil {
		return TopicHealth{}, err
	}
	at, _ := placeOf(bookmark) // one that is garbled fails the poll, and so is the episode's error
	s := TopicHealth{Locked: bookmark.Locked, SectionURL: bookmark.SectionURL, Reread: bookmark.Reread}
	s.LoadingHistory, s.Tail = at.Whole && at.History.Loading(), at.History.Until
	if !e.Error.IsZero() {
		s.Failing, s.NewAddress, s.Vanished = at.Failed, at.NewAddress, at.Asks
	}
	row, err := tx.ListedAs(e.ID)
	if err != nil || row.Section == 0 {
		return s, err
	}
	s.Paused = !row.Followed
	section, err := tx.Section(row.Section)
	if err != nil || row.Gone {
		// A list read while its topics were being bumped can lack one that is still there.
		s.Moved = bookmark.SectionURL != section.URL || !e.Error.IsZero()
		return s, err
	}
	s.Locked = row.Locked
	failing := !e.Error.IsZero() || !section.Error.IsZero()
	unchanged := row.Stamp != "" && row.Stamp == bookmark.Stamp && tx.Now.Sub(bookmark.Fresh) < longestQuiet
	if !e.ReadWhole || !at.Whole || failing || !unchanged {
		return s, nil
	}
	// A list does not show edits, so the posts of an open draft are reread all the same.
	if _, err = tx.OpenDraft(e.ID); errors.Is(err, storage.ErrNotFound) {
		s.Quiet, err = true, nil
	}
	return s, err
}
