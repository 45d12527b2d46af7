package archive

import (
	"strconv"
	"strings"

	"arbiter/ingest"
	"arbiter/storage"
)

// indexBatch is how many posts wait in memory for the search index.
const indexBatch = 500

func (r *restorer) posts() error {
	var batch []*storage.Post
	err := eachRecord(r.File, r.in, "posts", func(p postJSON) error {
		topic := r.episode.TopicOf(p.ID)
		placed, known := r.placement(p.Placed)
		if r.rows[p.ID] != 0 || topic.Key != p.Topic || !known {
			return errWrong
		}
		last := len(p.Versions) - 1
		record := &storage.PostRecord{Seen: p.Versions[last].Seen, Dirty: p.Pending, Taken: p.Taken, Slots: withoutGaps(p.Slots),
			Post: storage.Post{Episode: r.episode.ID, Position: p.Position, Declarations: p.Declarations, Page: p.Page, Deleted: p.Deleted}}
		record.ID, record.Author, record.AuthorID, record.Time = p.ID, p.Author, p.AuthorID, p.Time
		record.Edited, record.TooLong, record.Body = p.Edited, p.TooLong, p.Versions[last].Body
		record.Topic, record.Place, record.Placed, record.Role = p.Topic, p.Place, placed, topic.Role
		if p.Aside {
			record.Role = storage.Aside
		}
		record.Hash = ingest.Hash(record.Body)
		err := r.tx.RestorePost(record, convert(p.Versions[:last], func(v versionJSON) storage.PostVersion {
			return storage.PostVersion(v)
		}))
		r.rows[p.ID], r.versions[p.ID] = record.Row, len(p.Versions)
		if batch = append(batch, &record.Post); err == nil && len(batch) == indexBatch {
			batch, err = nil, r.tx.IndexPosts(batch)
		}
		return err
	})
	if err != nil {
		return err
	}
	return r.tx.IndexPosts(batch)
}

// withoutGaps puts an empty slot for each that the players' edition left out. A
// new tag is numbered by the count, and must not get an old one's dice.
func withoutGaps(written []slotJSON) []storage.Slot {
	slots := convert(written, func(s slotJSON) storage.Slot { return storage.Slot(s) })
	for _, slot := range written {
		_, digits, _ := strings.Cut(slot.Source, ".")
		number, _ := strconv.Atoi(digits) // no number needs no room
		for len(slots) < min(number, maxSlots) {
			slots = append(slots, storage.Slot{Gone: true})
		}
	}
	return slots
}

const maxSlots = 1000
