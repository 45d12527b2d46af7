// Package localforum is a small forum with phpBB's addresses and markup, held
// in memory. The demo plays on it, and tests change and break it at will.
package localforum

import (
	"html/template"
	"slices"
	"strconv"
	"sync"
	"time"

	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/render"
)

// Addresses within the forum.
const (
	// SectionPath is the section in which topics begin.
	SectionPath = "/viewforum.php?f=1"
	topicPath   = "/viewtopic.php?t="
)

// TopicPath is the address of a topic's first page.
func TopicPath(topic int) string { return topicPath + strconv.Itoa(topic) }

// Forum is an http.Handler. Set its fields before it serves; its methods are
// safe for concurrent use, and panic on an id that it never gave out.
type Forum struct {
	Lang                        msg.Lang
	PostsPerPage, TopicsPerPage int
	// RepeatOpening puts a topic's first post at the head of each of its pages.
	RepeatOpening bool
	// Now dates new posts.
	Now func() time.Time

	mu     sync.Mutex
	topics []*topic
	// topicOf holds each post's topic, by its id less one.
	topicOf  []*topic
	members  []string
	rendered map[string]template.HTML
	fault    Fault
	requests []string

	rules Rules
	// sessions holds members' names by their cookies.
	sessions   map[string]string
	logins     int
	lastPosted map[string]time.Time
	held       []heldPost
}

type topic struct {
	ID, Section int
	Title       string
	Locked      bool
	posts       []Post
}

// Post is a post as the forum holds it.
type Post struct {
	ID       int
	Author   string
	AuthorID int
	Time     time.Time
	BBCode   string
	Body     template.HTML
}

// New returns an empty forum, with ten posts and twenty-five topics to a page.
func New() *Forum {
	return &Forum{Lang: msg.RU, PostsPerPage: 10, TopicsPerPage: 25, Now: time.Now,
		rendered: map[string]template.HTML{}, sessions: map[string]string{}, lastPosted: map[string]time.Time{}}
}

// AddTopic begins a topic and returns its id. It is shown once it has a post.
func (f *Forum) AddTopic(title string) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.topics = append(f.topics, &topic{ID: len(f.topics) + 1, Section: 1, Title: title})
	return len(f.topics)
}

// AddPost appends a member's post and returns its id. The same name is always the same member.
func (f *Forum) AddPost(topic int, author, bbcode string) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.addPost(f.topics[topic-1], author, bbcode)
}

func (f *Forum) addPost(t *topic, author, bbcode string) int {
	f.topicOf = append(f.topicOf, t)
	t.posts = append(t.posts, Post{ID: len(f.topicOf), Author: author, AuthorID: f.member(author),
		Time: f.Now().UTC().Truncate(time.Second), BBCode: bbcode, Body: f.markUp(bbcode)})
	return len(f.topicOf)
}

// firstMember is the least id of a member; phpBB's guest is 1.
const firstMember = 2

func (f *Forum) member(name string) int {
	if !slices.Contains(f.members, name) {
		f.members = append(f.members, name)
	}
	return firstMember + slices.Index(f.members, name)
}

func (f *Forum) markUp(bbcode string) template.HTML {
	body, done := f.rendered[bbcode]
	if !done {
		body = template.HTML(render.HTMLOptions{InlineStyles: true}.Post(post.FromBBCode(bbcode)))
		f.rendered[bbcode] = body
	}
	return body
}

// EditPost rewrites a post, and leaves no edit marker.
func (f *Forum) EditPost(id int, bbcode string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.topicOf[id-1]
	if i, found := t.index(id); found {
		t.posts[i].BBCode, t.posts[i].Body = bbcode, f.markUp(bbcode)
	}
}

// DeletePost removes a post, which pulls later ones onto earlier pages. The
// function returned puts it back.
func (f *Forum) DeletePost(id int) (restore func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.topicOf[id-1]
	i, found := t.index(id)
	if !found {
		return func() {}
	}
	gone := t.posts[i]
	t.posts = slices.Delete(t.posts, i, i+1)
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		if i, found := t.index(id); !found {
			t.posts = slices.Insert(t.posts, i, gone)
		}
	}
}

func (t *topic) index(id int) (int, bool) {
	return slices.BinarySearchFunc(t.posts, id, func(p Post, id int) int { return p.ID - id })
}

// Posts returns a topic's posts as they now stand.
func (f *Forum) Posts(topic int) []Post {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.topics[topic-1].posts)
}

// Lock closes a topic to replies.
func (f *Forum) Lock(topic int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.topics[topic-1].Locked = true
}

// MoveAway moves a topic to the forum's other section.
func (f *Forum) MoveAway(topic int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.topics[topic-1].Section = 2
}
