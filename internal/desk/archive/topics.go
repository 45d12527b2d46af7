package archive

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// topicJSON is a topic after the episode's first.
type topicJSON struct {
	// Key ends the ids of its posts.
	Key     string             `json:"key"`
	Role    storage.Role       `json:"role"`
	Title   string             `json:"title"`
	URL     string             `json:"url"`
	Board   string             `json:"board"`
	Engine  string             `json:"engine"`
	Added   time.Time          `json:"added"`
	Removed time.Time          `json:"removed,omitzero"`
	Start   storage.TopicStart `json:"start,omitzero"`
	Reading readingJSON        `json:"reading"`
}

// readingJSON is where the polling of a topic stands.
type readingJSON struct {
	Whole      bool            `json:"whole"`
	Checked    time.Time       `json:"checked,omitzero"`
	Zone       string          `json:"zone,omitempty"`
	Locked     bool            `json:"locked,omitempty"`
	SectionURL string          `json:"section_url,omitempty"`
	Cursor     json.RawMessage `json:"cursor,omitempty"`
	// Board is what the GM set at the desk, without the login. Only the first topic has it.
	Board *storage.Board `json:"board,omitempty"`
}

func readingOf(tx *storage.Tx, t storage.EpisodeTopic) (readingJSON, error) {
	mark, err := tx.TopicBookmark(t)
	reading := readingJSON{Whole: t.ReadWhole, Checked: t.Checked, Zone: t.Zone, Locked: mark.Locked, SectionURL: mark.SectionURL}
	if strings.HasPrefix(string(mark.Cursor), "{") {
		reading.Cursor = mark.Cursor
	}
	return reading, err
}

func (r readingJSON) topic(title, board, engine string) storage.Topic {
	return storage.Topic{Title: title, Board: board, Engine: engine, Zone: r.Zone, ReadWhole: r.Whole, Checked: r.Checked}
}

func (r readingJSON) bookmark() storage.Bookmark {
	return storage.Bookmark{Cursor: r.Cursor, Locked: r.Locked, SectionURL: r.SectionURL}
}

// laterTopics leaves the removed ones out of the players' edition.
func (s *source) laterTopics() (topics []topicJSON, err error) {
	for _, t := range s.episode.More {
		if s.edition != GM && !t.Removed.IsZero() {
			continue
		}
		written := topicJSON{
			Key: t.Key, Role: t.Role, Title: t.Title, URL: t.URL, Board: t.Board, Engine: t.Engine,
			Added: t.Added, Removed: t.Removed, Start: t.Start,
		}
		if written.Reading, err = readingOf(s.tx, t); err != nil {
			return nil, err
		}
		if s.edition != GM && t.Role == storage.Dice {
			// The edition lacks the other episodes' posts. An import reads the topic anew, and must not take them for fresh ones.
			written.Reading.Whole, written.Reading.Cursor = false, nil
			if written.Start, err = s.pastOf(t); err != nil {
				return nil, err
			}
		}
		topics = append(topics, written)
	}
	return topics, nil
}

// pastOf starts a dice topic after all that has been read of it.
func (s *source) pastOf(t storage.EpisodeTopic) (storage.TopicStart, error) {
	place, err := s.tx.LastPlace(t)
	if err != nil || t.Start.Pending {
		return t.Start, err
	}
	last, err := s.tx.TopicMarkAfter(t, place-1)
	return storage.TopicStart{Pending: true, After: last.ID, Time: cmp.Or(last.Time, t.Added)}, err
}

func (t topicJSON) stored(episode int64) storage.EpisodeTopic {
	return storage.EpisodeTopic{
		Episode: episode, Key: t.Key, URL: t.URL, Role: t.Role, Added: t.Added, Removed: t.Removed, Start: t.Start,
		Topic: t.Reading.topic(t.Title, t.Board, t.Engine),
	}
}

// addTopics stores an imported episode's later topics.
func (r *restorer) addTopics() error {
	for _, written := range r.head.Topics {
		t := written.stored(r.episode.ID)
		if t.Removed.IsZero() {
			if err := checkFree(r.tx, t.URL, t.Role); err != nil {
				return err
			}
		}
		if err := cmp.Or(r.tx.PutTopic(t), r.tx.SaveReading(t, written.Reading.bookmark())); err != nil {
			return err
		}
		r.episode.More = append(r.episode.More, t)
	}
	return nil
}

// checkFree refuses a topic that some episode has already. Only a dice topic is shared.
func checkFree(tx *storage.Tx, address string, role storage.Role) error {
	topics, err := tx.TopicsAt(address)
	if twin, err := tx.EpisodeAt(address); err == nil {
		topics = append(topics, twin.First())
	}
	if i := slices.IndexFunc(topics, func(t storage.EpisodeTopic) bool { return t.Role != storage.Dice || role != storage.Dice }); i >= 0 {
		return msg.Err("archive.already-here", "url", address, "id", topics[i].Episode)
	}
	return err
}

// placements word where a post of a dice topic is ruled, if that is in no episode.
var placements = map[storage.Placement]string{
	storage.Unplaced: "", storage.Unsure: "unsure", storage.Nowhere: "nowhere", storage.Past: "past", storage.NotHere: "not-here",
}

// placedText names an episode only if the archive holds it: in another database its id would be some other's.
func (x *exporter) placedText(placed storage.Placement) string {
	if text, known := placements[placed]; known {
		return text
	}
	if slices.Contains(x.episodes, int64(placed)) {
		return strconv.FormatInt(int64(placed), 10)
	}
	return placements[storage.Past]
}

func (r *restorer) placement(text string) (placed storage.Placement, known bool) {
	for placed, word := range placements {
		if word == text {
			return placed, true
		}
	}
	id, known := r.episodeIDs[text]
	return storage.Placement(id), known
}
