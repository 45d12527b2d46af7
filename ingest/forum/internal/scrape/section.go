package scrape

import (
	"regexp"
	"strconv"
	"strings"

	"arbiter/ingest/forum/internal/css"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
)

var (
	lastPostID = regexp.MustCompile(`(?:#(?:p|pid|msg|post-?|entry)|[?&]pid=|msg)(\d+)`)
	// replyCount takes "1,234" whole, and "1K" for what it is: too rough to show a change.
	replyCount = regexp.MustCompile(`(\d+(?:[ ,.]\d{3})*)([.,]?\d*\s?(?:[KkКM]\b|К|тыс))?`)
)

func (d *Document) readTopics(page *Reading) error {
	var stamps []string
	seen := map[string]bool{}
	for _, element := range d.rows.EachIter() {
		row := css.Within(element)
		topic, ok := d.readRow(row)
		if ok && !seen[topic.URL] {
			seen[topic.URL] = true
			page.Topics, stamps = append(page.Topics, topic), append(stamps, d.dateText(row, "topic_last_time"))
		}
	}
	if len(page.Topics) == 0 && !d.isEmptySection() {
		return msg.Err("forum.unknown_layout", "url", NameOf(d.From), "missing", "topic_link")
	}
	calendar := d.calendar(page, stamps)
	for i, stamp := range stamps {
		if at, drifts := calendar.Read(stamp); !drifts {
			page.Topics[i].LastTime = at
		}
	}
	return nil
}

func (d *Document) readRow(row css.Scope) (Topic, bool) {
	found, ok := row.Pick(d.Find["topic_link"])
	if !ok {
		return Topic{}, false
	}
	link := d.ownLink(found.Link())
	if link == nil {
		return Topic{}, false
	}
	topic := Topic{
		URL: link.String(), Title: css.Line(found.Get(0)), Replies: -1,
		Locked: row.Holds(d.Find["topic_locked"]), Moved: row.Holds(d.Find["topic_moved"]), Pinned: row.Holds(d.Find["topic_pinned"]),
	}
	if at, ok := d.Locate(link, false); ok {
		topic.ID, topic.URL = at.ID, at.First.Build(at)
	} else if anchor := found.Parent().AttrOr("id", ""); strings.HasPrefix(anchor, "tid_") && len(d.URLs) > 0 {
		id := IDIn(anchor)
		at := d.PlainLocation(d.Root(), id, false) // MyBB with addresses made of titles
		topic.ID, topic.URL = id, at.First.Build(at)
	}
	if count := replyCount.FindStringSubmatch(row.Value(d.Find["topic_replies"], nil)); count != nil && count[2] == "" {
		topic.Replies, _ = strconv.Atoi(strings.NewReplacer(" ", "", ",", "", ".", "").Replace(count[1]))
	}
	if last, ok := row.Pick(d.Find["topic_last_post"]); ok {
		if id := lastPostID.FindStringSubmatch(last.Link()); id != nil {
			topic.LastPost = id[1]
		}
	}
	return topic, true
}

// isEmptySection tells a section that has no topics from a theme that hides them from the profile.
func (d *Document) isEmptySection() bool {
	_, isSection := d.Locate(d.base, true)
	return isSection && emptyWords().MatchString(d.AllText())
}

var emptyWords = idle.Regexp(`(?i)нет (ни одной )?тем|тем нет|нет сообщений|(форум|раздел) пуст|no (topics|threads|posts)|forum is empty|haven't been any posts`)
