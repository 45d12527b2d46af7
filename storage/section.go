package storage

import (
	"time"

	"arbiter/internal/msg"
)

// Section is a forum section whose topics become a campaign's episodes.
type Section struct {
	ID       int64
	Campaign int64
	URL      string
	Settings SectionSettings
	Title    string
	// Listed is set once the whole list of topics has been read.
	Listed  bool
	Checked time.Time
	// Error is why the latest poll failed, with its remedy.
	Error msg.Text
}

// SectionSettings are what the GM has set for a watched section.
type SectionSettings struct {
	// Episode is what the section's episodes start with.
	Episode EpisodeSettings `json:"episode"`
	// Pick leaves the topics of the first listing for the GM to tick.
	Pick bool `json:"pick,omitempty"`
	// SkipNew leaves later topics for the GM to tick.
	SkipNew bool `json:"skip_new,omitempty"`
}

// SectionTopic is a row of a section's list.
type SectionTopic struct {
	Section int64
	// ID is the forum's.
	ID    string
	URL   string
	Title string
	// Stamp changes when the topic gains or loses a post. It is empty if the list does not tell.
	Stamp          string
	Locked, Pinned bool
	// Gone is set while the list lacks the topic, or shows it as moved.
	Gone bool
	// Followed is the GM's tick. Episode is 0 until the topic is first followed.
	Followed bool
	Episode  int64
}

const selectSections = `SELECT id, campaign, url, settings, title, listed, checked, error FROM sections `

func sectionColumns(s *Section) []any {
	return []any{&s.ID, &s.Campaign, &s.URL, asJSON{&s.Settings}, &s.Title, &s.Listed, asUnix{&s.Checked}, asJSON{&s.Error}}
}

// Section returns a section by its id.
func (tx *Tx) Section(id int64) (Section, error) {
	return one(tx, sectionColumns, notFound("section.not-found", "id", id), selectSections+`WHERE id = ? AND removed = 0`, id)
}

// SectionAt returns the section with this address.
func (tx *Tx) SectionAt(url string) (Section, error) {
	return one(tx, sectionColumns, notFound("section.not-found", "id", url), selectSections+`WHERE url = ?`, url)
}

// Sections lists all sections, oldest first.
func (tx *Tx) Sections() ([]Section, error) {
	return all(tx, sectionColumns, selectSections+`WHERE removed = 0 ORDER BY id`)
}

// SaveSection stores the section, and gives a new one its id.
func (tx *Tx) SaveSection(s *Section) error {
	return tx.row(`INSERT INTO sections (id, campaign, url, settings, title, listed, checked, error)
		VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET settings = excluded.settings, title = excluded.title,
			listed = excluded.listed, checked = excluded.checked, error = excluded.error
		RETURNING id`, sectionColumns(s)...).Scan(&s.ID)
}

// RemoveSection forgets a section and its list. Its episodes stay.
func (tx *Tx) RemoveSection(id int64) error { return tx.exec(`DELETE FROM sections WHERE id = ?`, id) }

const selectSectionTopics = `SELECT section, forum_id, url, title, stamp, locked, pinned, gone, followed, coalesce(episode, 0)
	FROM section_topics `

func sectionTopicColumns(t *SectionTopic) []any {
	return []any{&t.Section, &t.ID, &t.URL, &t.Title, &t.Stamp, &t.Locked, &t.Pinned, &t.Gone, &t.Followed, &t.Episode}
}

// SectionTopics lists a section's topics in the order first seen.
func (tx *Tx) SectionTopics(section int64) ([]SectionTopic, error) {
	return all(tx, sectionTopicColumns, selectSectionTopics+`WHERE section = ? ORDER BY rowid`, section)
}

// ListedAs returns the row of an episode's topic, in the section that now
// lists it if one does. It is zero for a topic watched by itself.
func (tx *Tx) ListedAs(episode int64) (SectionTopic, error) {
	return one(tx, sectionTopicColumns, nil, selectSectionTopics+`WHERE episode = ? ORDER BY gone LIMIT 1`, episode)
}

// SaveSectionTopic stores a row of a section's list.
func (tx *Tx) SaveSectionTopic(t SectionTopic) error {
	return tx.exec(`INSERT INTO section_topics (section, forum_id, url, title, stamp, locked, pinned, gone, followed, episode)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0))
		ON CONFLICT (section, forum_id) DO UPDATE SET url = excluded.url, title = excluded.title, stamp = excluded.stamp,
			locked = excluded.locked, pinned = excluded.pinned, gone = excluded.gone,
			followed = excluded.followed, episode = excluded.episode`,
		t.Section, t.ID, t.URL, t.Title, t.Stamp, t.Locked, t.Pinned, t.Gone, t.Followed, t.Episode)
}
