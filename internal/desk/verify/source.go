package verify

import (
	"bytes"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"arbiter/ingest/forum"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/internal/textfile"
)

// Topic is the posts to check, in the forum's order.
type Topic struct {
	Posts []post.Post
	// Engine is the forum's, if it is known.
	Engine string
	// FromStart is set if the first of them is the opening post.
	FromStart bool
	// Notice is textfile's, for a topic read from a text file.
	Notice msg.Text

	// address and key are known for a topic read from its forum. addresses gives the posts of joined topics their own.
	address, key string
	addresses    map[string]string
}

// PageReader fetches a forum's pages.
type PageReader interface {
	Read(ctx context.Context, address string) (*forum.Page, error)
}

// ReadTopic returns all the posts of the topic that an address points into. A
// page that cannot be read is an error: half a topic proves nothing.
func ReadTopic(ctx context.Context, pages PageReader, address string) (Topic, error) {
	page, err := pages.Read(ctx, address)
	if err == nil && page.IsSection {
		return Topic{}, msg.Err("verify.section", "address", address)
	}
	if err == nil && page.Number > 1 {
		page, err = pages.Read(ctx, page.Canonical)
	}
	var posts []post.Post
	seen := map[string]bool{}
	for ; err == nil; page, err = pages.Read(ctx, page.Next) {
		before := len(posts)
		for _, p := range page.Posts {
			if !seen[p.ID] {
				seen[p.ID], posts = true, append(posts, p)
			}
		}
		// Past its end a forum serves an earlier page again.
		if page.Next == "" || len(posts) == before {
			key := stamp.TopicKey(page.ID, page.Canonical)
			return Topic{Posts: posts, Engine: page.Engine, FromStart: true, address: page.Canonical, key: key}, nil
		}
	}
	return Topic{}, err
}

// ReadTopics joins the topics at some addresses, each taken once.
func ReadTopics(ctx context.Context, open func(address string) (PageReader, error), addresses []string) (Topic, error) {
	var topics []Topic
	for _, address := range addresses {
		pages, err := open(address)
		if err != nil {
			return Topic{}, err
		}
		topic, err := ReadTopic(ctx, pages, address)
		if err != nil {
			return Topic{}, err
		}
		if !slices.ContainsFunc(topics, func(t Topic) bool { return t.address == topic.address }) {
			topics = append(topics, topic)
		}
	}
	return Join(topics...), nil
}

var pageStart = regexp.MustCompile(`(?i)<(?:!doctype html|html|head|body)\b`)

// ReadFile returns the posts of a saved page, or a text as one post.
func ReadFile(name string, data []byte, from forum.Source) (Topic, error) {
	start := bytes.TrimLeft(data[:min(len(data), 4096)], "\ufeff \t\r\n")
	if bytes.HasPrefix(start, []byte("<")) && pageStart.Match(start) || bytes.HasPrefix(start, []byte("{")) && json.Valid(data) {
		page, err := forum.Parse(data, from)
		if err != nil {
			return Topic{}, err
		}
		return Topic{Posts: page.Posts, Engine: page.Engine, FromStart: page.Number <= 1}, nil
	}
	text, err := textfile.Text(name, data)
	if err != nil {
		return Topic{}, err
	}
	topic := ReadText(text)
	topic.Notice = textfile.Notice(name, data)
	return topic, nil
}

var markdownQuote = regexp.MustCompile(`(?m)^ {0,3}>.*$`)

// ReadText takes one or more replies in Markdown, BBCode or plain text as one post.
func ReadText(text string) Topic {
	text = markdownQuote.ReplaceAllString(strings.ReplaceAll(text, `\[`, "("), "")
	return Topic{Posts: []post.Post{{Body: post.FromBBCode(text)}}}
}
