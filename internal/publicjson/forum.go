package publicjson

import (
	"strings"
	"time"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

type Page struct {
	Engine string  `json:"engine"`
	Title  string  `json:"title"`
	URL    string  `json:"url"`
	Page   int     `json:"page"`
	Pages  int     `json:"pages"`
	Next   string  `json:"next"`
	Locked bool    `json:"locked"`
	Posts  []Post  `json:"posts"`
	Topics []Topic `json:"topics,omitempty"`
}

type Post struct {
	ID           string       `json:"id"`
	Author       string       `json:"author"`
	AuthorID     string       `json:"author_id"`
	Time         string       `json:"time"`
	Edited       bool         `json:"edited"`
	Text         string       `json:"text"`
	Declarations []Tag        `json:"declarations"`
	Problems     []TagProblem `json:"problems,omitempty"`
}

type Tag struct {
	Kind      string `json:"kind"`
	Text      string `json:"text"`
	Actor     string `json:"actor,omitempty"`
	Mask      string `json:"mask,omitempty"`
	Private   bool   `json:"private,omitempty"`
	ForumDice []int  `json:"forum_dice,omitempty"`
}

type TagProblem struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

type Topic struct {
	ID      string `json:"id"`
	URL     string `json:"url"`
	Title   string `json:"title"`
	Replies int    `json:"replies"`
	Locked  bool   `json:"locked"`
	Moved   bool   `json:"moved"`
}

func NewPage(page *forum.Page, lang msg.Lang) Page {
	out := Page{
		Engine: page.Engine, Title: page.Title, URL: page.URL, Page: page.Number, Pages: page.Count, Next: page.Next, Locked: page.Locked,
		Posts: []Post{},
	}
	for _, p := range page.Posts {
		out.Posts = append(out.Posts, newPost(p, lang))
	}
	for _, t := range page.Topics {
		out.Topics = append(out.Topics, Topic{t.ID, t.URL, t.Title, t.Replies, t.Locked, t.Moved})
	}
	return out
}

func newPost(p post.Post, lang msg.Lang) Post {
	out := Post{ID: p.ID, Author: p.Author, Edited: p.Edited, Text: p.Body.PlainText(), Declarations: []Tag{}}
	if !strings.HasPrefix(p.AuthorID, forum.NameID) {
		out.AuthorID = p.AuthorID
	}
	if !p.Time.IsZero() {
		out.Time = p.Time.Format(time.RFC3339)
	}
	for _, tag := range ingest.Tags(p.Body, nil) {
		if tag.Flaw != nil {
			out.Problems = append(out.Problems, TagProblem{tag.Flaw.Code, tag.Flaw.Message.In(lang)})
		} else {
			out.Declarations = append(out.Declarations, Tag{string(tag.Kind), tag.Text, tag.Actor, tag.Mask, tag.Private, tag.ForumDice})
		}
	}
	if p.TooLong {
		out.Problems = append(out.Problems, TagProblem{"post-too-long", msg.T("read.too_long", "limit", post.MaxSize>>10).In(lang)})
	}
	return out
}

type Exam struct {
	OK        bool              `json:"ok"`
	Engine    string            `json:"engine,omitempty"`
	Findings  []ExamFinding     `json:"findings"`
	Selectors map[string]string `json:"selectors,omitempty"`
}

type ExamFinding struct {
	Level   forum.Level `json:"level"`
	Message string      `json:"message"`
}
