// Package book lays an episode or a campaign out as HTML, EPUB or Markdown.
package book

import (
	"cmp"
	"strconv"
	"time"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// Book is an episode or a campaign, for reading. Its posts are asked for a
// chapter at a time, so that no book is ever whole in memory.
type Book struct {
	// ID is the same for every copy of one edition.
	ID, Title string
	// Notes stand under the title.
	Notes    []string
	Lang     msg.Lang
	Authors  []string
	Modified time.Time
	Episodes []Episode
	// Pictures are the saved ones, and the attachments, by their address.
	Pictures map[string]Picture
}

// Episode is one episode in a book.
type Episode struct {
	Title, URL string
	Notes      []string
	Cast       []Role
	Chapters   []Chapter
	// Final, Field and Dice close it, where it has them.
	Final []Sheet
	Field *game.Battle
	Dice  DiceSummary
	// Appendix follows all the rest.
	Appendix []Chapter
}

// Role is one character in a book's list of characters.
type Role struct{ Name, Players string }

// Sheet is an actor's state, in words.
type Sheet struct {
	Name   string
	Values []string
	Notes  []string
}

// Chapter is a stretch of posts.
type Chapter struct {
	// Title heads a chapter of the appendix. The story's go by number.
	Title string
	// Note says which rounds and days it covers.
	Note  string
	Posts func(visit func(BookPost) error) error
}

// BookPost is a post as a book shows it.
type BookPost struct {
	// ID is the forum's; an entry that is no post has none.
	ID, URL string
	// Name heads it, and Account follows if it is another.
	Name, Account string
	Time          time.Time
	GM            bool
	Notes         []string
	Body          post.Node
	// Battle is drawn below it.
	Battle *game.Battle
}

// Picture is an image, or an attachment of any other kind, saved in a file.
type Picture struct {
	// Name is unique in the book and needs no escaping; File is where it is now.
	Name, File, MediaType string
	Size                  int64
	Uses                  int
}

// section is a part of a book that has a heading: a file of an EPUB, a section of a page.
type section struct {
	ID, Title, Note string
	// Episode is set for an episode's opening. Posts and Body are what the others hold.
	Episode  *Episode
	Posts    func(visit func(BookPost) error) error
	Body     post.Node
	Battle   *game.Battle
	Sections []section
}

// sections lays the book out. One episode alone needs no level of its own.
func (b Book) sections() []section {
	var top []section
	for i, e := range b.Episodes {
		id := "e" + strconv.Itoa(i+1)
		var inner []section
		if len(e.Cast) > 0 {
			inner = append(inner, section{ID: id + "-cast", Title: b.t("archive.cast"), Body: castNode(e.Cast)})
		}
		for n, c := range e.Chapters {
			inner = append(inner, section{
				ID: id + "-c" + strconv.Itoa(n+1), Title: b.t("archive.chapter", "n", n+1), Note: c.Note, Posts: c.Posts,
			})
		}
		if len(e.Chapters) == 0 {
			inner = append(inner, section{ID: id + "-empty", Title: b.t("archive.no-posts")})
		}
		if len(e.Final) > 0 {
			inner = append(inner, section{ID: id + "-final", Title: b.t("archive.final"), Body: sheetsNode(e.Final), Battle: e.Field})
		}
		if body := e.Dice.node(b.Lang); !body.IsBlank() {
			inner = append(inner, section{ID: id + "-dice", Title: b.t("archive.dice"), Body: body})
		}
		for n, c := range e.Appendix {
			inner = append(inner, section{ID: id + "-a" + strconv.Itoa(n+1), Title: c.Title, Note: c.Note, Posts: c.Posts})
		}
		if len(b.Episodes) == 1 {
			return inner
		}
		top = append(top, section{ID: id, Title: cmp.Or(e.Title, e.URL), Episode: &b.Episodes[i], Sections: inner})
	}
	return top
}

// titleNotes returns what the title page says besides the title, and the topic's address.
func (b Book) titleNotes() (notes []string, address string) {
	if len(b.Episodes) != 1 {
		return b.Notes, ""
	}
	return append(append([]string{}, b.Episodes[0].Notes...), b.Notes...), b.Episodes[0].URL
}

func (b Book) t(key string, args ...any) string { return msg.T(key, args...).In(b.Lang) }

// Day writes a date in words.
func Day(t time.Time, lang msg.Lang) string {
	return msg.T("archive.day", "day", t.Day(), "month", msg.T("archive.month-"+strconv.Itoa(int(t.Month()))), "year", t.Year()).In(lang)
}

func (p BookPost) when(lang msg.Lang) string {
	if p.Time.IsZero() {
		return ""
	}
	return Day(p.Time, lang) + p.Time.Format(", 15:04")
}

func textNode(text string) post.Node { return post.Node{Text: text} }

func wrap(kind post.Kind, children ...post.Node) post.Node {
	return post.Node{Kind: kind, Children: children}
}

func classed(kind post.Kind, class string, children ...post.Node) post.Node {
	return post.Node{Kind: kind, Attr: class, Children: children}
}

func castNode(cast []Role) post.Node {
	list := wrap(post.List)
	for _, role := range cast {
		item := wrap(post.Item, wrap(post.Bold, textNode(role.Name)))
		if role.Players != "" {
			item.Children = append(item.Children, textNode(" "), classed(post.Badge, "muted", textNode("— "+role.Players)))
		}
		list.Children = append(list.Children, item)
	}
	return classed(post.Aside, "cast", list)
}

func sheetsNode(sheets []Sheet) post.Node {
	all := classed(post.Aside, "sheets")
	for _, s := range sheets {
		card := classed(post.Aside, "sheet", wrap(post.Paragraph, wrap(post.Bold, textNode(s.Name))))
		var values []post.Node
		for i, value := range s.Values {
			if i > 0 {
				values = append(values, textNode(" · "))
			}
			values = append(values, classed(post.Badge, "value", textNode(value)))
		}
		if values != nil {
			card.Children = append(card.Children, wrap(post.Paragraph, values...))
		}
		for _, note := range s.Notes {
			card.Children = append(card.Children, wrap(post.Paragraph, classed(post.Badge, "muted", textNode(note))))
		}
		all.Children = append(all.Children, card)
	}
	return all
}
