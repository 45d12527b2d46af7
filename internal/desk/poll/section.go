package poll

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/boards"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// maxListPages bounds the reading of one section's list.
const maxListPages = 200

// Section reads a section's list, and makes episodes of the topics to be
// followed. It returns how many it made. A failure is also stored as the section's error.
func (p Poller) Section(ctx context.Context, section storage.Section) (made int, err error) {
	title, rows, failure := p.readList(ctx, section.URL)
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	err = p.Store.Write(ctx, func(tx *storage.Tx) (err error) {
		// The GM may have changed its settings meanwhile.
		if section, err = tx.Section(section.ID); err != nil {
			return err
		}
		if made, err = saveList(tx, section, rows, failure == nil); err != nil {
			return err
		}
		section.Title, section.Checked, section.Error = cmp.Or(title, section.Title), tx.Now, msg.Text{}
		if failure != nil {
			section.Error = msg.Explain(failure)
		} else {
			section.Listed = true
		}
		return tx.SaveSection(&section)
	})
	return made, cmp.Or(err, failure)
}

// readList returns each topic once, with those read before a failure.
func (p Poller) readList(ctx context.Context, address string) (title string, rows []forum.Topic, err error) {
	reader := p.anchoredAt(address, boards.LikelyRoot(address))
	seen, visited := map[string]bool{}, map[string]bool{}
	for address != "" {
		if visited[address] {
			return title, rows, msg.Err("poll.circle", "url", address)
		}
		visited[address] = true
		if len(visited) > maxListPages {
			return title, rows, msg.Err("section.too-long", "limit", maxListPages)
		}
		page, err := reader.Read(ctx, address)
		switch {
		case errors.Is(err, errMoved):
			return title, rows, msg.Err("section.moved", "url", reader.moved)
		case errors.Is(err, forum.ErrNoPage) && page != nil:
			return title, rows, nil
		case err != nil:
			return title, rows, err
		case !page.IsSection:
			return title, rows, msg.Err("section.not-a-list", "url", address)
		}
		for _, row := range page.Topics {
			row.ID = cmp.Or(row.ID, row.URL)
			if !seen[row.ID] {
				seen[row.ID] = true
				rows = append(rows, row)
			}
		}
		title, address = cmp.Or(title, page.Title), page.Next
	}
	return title, rows, nil
}

// saveList stores what changed. Only a whole list can show that a topic has left it.
func saveList(tx *storage.Tx, section storage.Section, rows []forum.Topic, whole bool) (made int, err error) {
	stored, err := tx.SectionTopics(section.ID)
	if err != nil {
		return 0, err
	}
	unlisted := make(map[string]storage.SectionTopic, len(stored))
	for _, t := range stored {
		unlisted[t.ID] = t
	}
	wanted := !section.Settings.Pick
	if section.Listed {
		wanted = !section.Settings.SkipNew
		// A topic begun after the watch has no past to pass over.
		if section.Settings.Episode.Since == storage.SinceNow {
			section.Settings.Episode.Since = storage.SinceGM
		}
	}
	for _, row := range slices.Backward(rows) { // lists put the newest first
		was, known := unlisted[row.ID]
		delete(unlisted, row.ID)
		t := storage.SectionTopic{Section: section.ID, ID: row.ID, URL: row.URL, Title: row.Title, Stamp: stampOf(row),
			Locked: row.Locked, Pinned: row.Pinned, Gone: row.Moved, Followed: was.Followed, Episode: was.Episode}
		if !known {
			if t.Episode, err = episodeOf(tx, t.URL); err != nil {
				return 0, err
			}
			t.Followed = t.Episode != 0 || wanted && !row.Locked && !row.Moved && refuseLater(tx, t.URL) == nil
			if t.Followed && t.Episode == 0 {
				made++
			}
		}
		if t != was {
			if err := Follow(tx, section, t); err != nil {
				return 0, err
			}
		}
	}
	for _, t := range unlisted {
		if whole && !t.Gone {
			t.Gone = true
			if err := tx.SaveSectionTopic(t); err != nil {
				return 0, err
			}
		}
	}
	return made, nil
}

func stampOf(row forum.Topic) string {
	switch {
	case row.LastPost != "":
		return fmt.Sprint(row.Replies, " ", row.LastPost)
	case row.Replies >= 0 || !row.LastTime.IsZero():
		return fmt.Sprint(row.Replies, " ", row.LastTime.Unix())
	}
	return ""
}

// episodeOf returns the id of the episode that watches a topic, or 0.
func episodeOf(tx *storage.Tx, address string) (int64, error) {
	episode, err := tx.EpisodeAt(address)
	if errors.Is(err, storage.ErrNotFound) {
		return 0, nil
	}
	return episode.ID, err
}

// Follow stores a topic's row, first making its episode if it is ticked and has none.
func Follow(tx *storage.Tx, section storage.Section, t storage.SectionTopic) (err error) {
	if t.Followed && t.Episode == 0 {
		if t.Episode, err = episodeOf(tx, t.URL); err != nil {
			return err
		}
	}
	if t.Followed && t.Episode == 0 {
		if err := refuseLater(tx, t.URL); err != nil {
			return err
		}
		episode := storage.Episode{
			Campaign: section.Campaign, URL: t.URL, Settings: section.Settings.Episode, Topic: storage.Topic{Title: t.Title},
		}
		if err := tx.AddEpisode(&episode); err != nil {
			return err
		}
		t.Episode = episode.ID
	}
	return tx.SaveSectionTopic(t)
}
