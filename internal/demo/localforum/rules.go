package localforum

import (
	"slices"
	"time"
	"unicode/utf8"
)

// Rules are what a real board asks of those who post. The zero value asks nothing.
type Rules struct {
	// Password, if set, is every member's, and guests can then neither read nor post.
	Password string
	// Flood is the least time between one member's posts.
	Flood time.Duration
	// MaxLength is the longest post, in characters.
	MaxLength int
	// Moderated holds the posts that come by the form until ApprovePosts.
	Moderated bool
	// Merges appends a reply to its author's own last post, as MyBB does.
	Merges bool
	// Captcha guards the reply form.
	Captcha bool
}

// SetRules replaces the forum's rules.
func (f *Forum) SetRules(rules Rules) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.rules = rules
}

// EndSessions logs everybody out.
func (f *Forum) EndSessions() {
	f.mu.Lock()
	defer f.mu.Unlock()
	clear(f.sessions)
}

// Logins counts the passwords that have been tried, right or wrong.
func (f *Forum) Logins() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.logins
}

// heldPost waits for a moderator.
type heldPost struct {
	topic        *topic
	author, text string
}

// ApprovePosts lets the held posts into their topics.
func (f *Forum) ApprovePosts() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, held := range f.held {
		f.addPost(held.topic, held.author, held.text)
	}
	f.held = nil
}

// refusal says why a post is not taken, or is empty.
func (f *Forum) refusal(v *view, author, text string) string {
	length := utf8.RuneCountInString(text)
	switch {
	case author == "" || length == 0:
		return v.T("empty")
	case f.rules.Captcha:
		return v.T("captcha")
	case f.rules.MaxLength > 0 && length > f.rules.MaxLength:
		return v.T("too-long", "length", length, "limit", f.rules.MaxLength)
	case f.rules.Flood > 0 && f.Now().Before(f.lastPosted[author].Add(f.rules.Flood)):
		return v.T("flood")
	}
	return ""
}

// accept stores a post, and returns its id, or 0 if it is held.
func (f *Forum) accept(t *topic, author, text string) int {
	f.lastPosted[author] = f.Now()
	switch last := &t.posts[len(t.posts)-1]; {
	case f.rules.Moderated:
		f.held = slices.Concat(f.held, []heldPost{{t, author, text}})
		return 0
	case f.rules.Merges && last.Author == author:
		last.BBCode += "\n[hr]\n" + text
		last.Body = f.markUp(last.BBCode)
		return last.ID
	}
	return f.addPost(t, author, text)
}
