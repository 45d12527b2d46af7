package placing

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/desk/boards"
	"arbiter/internal/post"
	"arbiter/storage"
)

var bareLink = regexp.MustCompile(`https?://[^\s<>"\[\]]*[^\s<>"\[\].,;:!?)»]`)

func linksIn(body post.Node) []string {
	links := bareLink.FindAllString(body.TextWithout(post.Link), -1)
	body.Each(post.Link, func(n post.Node) { links = append(links, n.Attr) })
	return links
}

// leadsTo reports whether a link is to any page or post of one of an episode's story topics.
func (t *Topic) leadsTo(link string, s *story) bool {
	to, err := url.Parse(link)
	if err != nil || boards.Host(link) != boards.Host(s.URL) {
		return false
	}
	return slices.ContainsFunc(s.topics, func(topic storage.EpisodeTopic) bool {
		return isPageOf(to, topic.URL) || !t.namesTopic(to) && t.holdsAny(topic, boards.PostsInLink(link))
	})
}

// isPageOf reports whether an address is a topic's own, with perhaps more after it: a page, a post or a session.
func isPageOf(to *url.URL, topicURL string) bool {
	topic, err := url.Parse(topicURL)
	if err != nil || !extends(to.Path, strings.TrimSuffix(topic.Path, "/")) {
		return false
	}
	for name, values := range topic.Query() {
		if !extends(to.Query().Get(name), strings.TrimSuffix(values[0], ".0")) {
			return false
		}
	}
	return true
}

func extends(text, start string) bool {
	rest, found := strings.CutPrefix(text, start)
	return found && (rest == "" || strings.ContainsAny(rest[:1], "/.-"))
}

// namesTopic reports whether an address says which known topic it is in. Its post's id, which another topic may share, then adds nothing.
func (t *Topic) namesTopic(to *url.URL) bool {
	return isPageOf(to, t.URL) || slices.ContainsFunc(t.stories, func(s *story) bool {
		return slices.ContainsFunc(s.Topics(), func(topic storage.EpisodeTopic) bool { return isPageOf(to, topic.URL) })
	})
}

func (t *Topic) holdsAny(topic storage.EpisodeTopic, forumIDs []string) bool {
	marks, _ := t.tx.TopicMarks(topic, forumIDs) // a database that fails here fails the placing too
	return len(marks) > 0
}
