package forum

import (
	"regexp"
	"strconv"
	"strings"

	"arbiter/internal/msg"
)

var (
	lastPostID = regexp.MustCompile(`(?:#(?:p|pid|msg|post-?|entry)|[?&]pid=|msg)(\d+)`)
	// replyCount takes "1,234" whole, and "1K" for what it is: too rough to show a change.
	replyCount = regexp.MustCompile(`(\d+(?:[ ,.]\d{3})*)([.,]?\d*\s?(?:[KkКM]\b|К|тыс))?`)
)

func (d *document) readTopics(page *Page) error {
	var stamps []string
	seen := map[string]bool{}
	for _, element := range d.rows {
		row, _ := scopeOf(element, nil)
		topic, ok := d.readRow(row)
		if ok && !seen[topic.URL] {
			seen[topic.URL] = true
			page.Topics, stamps = append(page.Topics, topic), append(stamps, d.stamp(row, "topic_last_time"))
		}
	}
	if len(page.Topics) == 0 && !d.isEmptySection() {
		return msg.Err("forum.unknown_layout", "url", d.from.name(), "missing", "topic_link")
	}
	dates := d.calendar(page, stamps)
	for i, stamp := range stamps {
		if at, drifts := dates.read(stamp); !drifts {
			page.Topics[i].LastTime = at
		}
	}
	return nil
}

func (d *document) readRow(row scope) (Topic, bool) {
	found, ok := row.first(d.find["topic_link"])
	if !ok {
		return Topic{}, false
	}
	link := d.ownLink(found.link())
	if link == nil {
		return Topic{}, false
	}
	topic := Topic{
		URL: link.String(), Title: match{node: found.node}.value(nil), Replies: -1,
		Locked: row.has(d.find["topic_locked"]), Moved: row.has(d.find["topic_moved"]), Pinned: row.has(d.find["topic_pinned"]),
	}
	if at, ok := d.locate(link, false); ok {
		topic.ID, topic.URL = at.id, at.first.build(at)
	} else if id := idIn(attr(found.node.Parent, "id")); strings.HasPrefix(attr(found.node.Parent, "id"), "tid_") && len(d.URLs) > 0 {
		at := d.plainPlace(d.root(), id, false) // MyBB with addresses made of titles
		topic.ID, topic.URL = id, at.first.build(at)
	}
	if count := replyCount.FindStringSubmatch(row.value(d.find["topic_replies"], nil)); count != nil && count[2] == "" {
		topic.Replies, _ = strconv.Atoi(strings.NewReplacer(" ", "", ",", "", ".", "").Replace(count[1]))
	}
	if last, ok := row.first(d.find["topic_last_post"]); ok {
		if id := lastPostID.FindStringSubmatch(last.link()); id != nil {
			topic.LastPost = id[1]
		}
	}
	return topic, true
}

// isEmptySection tells a section that has no topics from a theme that hides them from the profile.
func (d *document) isEmptySection() bool {
	_, isSection := d.locate(d.base, true)
	return isSection && emptyWords.MatchString(d.words())
}

var emptyWords = regexp.MustCompile(`(?i)нет (ни одной )?тем|тем нет|нет сообщений|(форум|раздел) пуст|no (topics|threads|posts)|forum is empty|haven't been any posts`)
