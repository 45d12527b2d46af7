package forum

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// Exam is what came of trying a page: what was found, what was missed and what to set.
type Exam struct {
	// Page is nil if it could not be read; a Finding then says why.
	Page     *Page
	Findings []Finding
	// Selectors, if set, read a page whose layout is unknown. They are a guess that has been tried on it.
	Selectors map[string]string

	served []byte
	board  Board
}

// Finding is one line of an Exam.
type Finding struct {
	Level Level
	Text  msg.Text
}

// Level is how much a Finding matters.
type Level string

// Levels.
const (
	Fine    Level = "ok"
	Warning Level = "warning"
	Failure Level = "error"
)

// Examine tries an address just as Read does, and the page after it.
func (c *Client) Examine(ctx context.Context, address string) Exam {
	u, err := parseAddress(address)
	if err != nil {
		return examOf(&Page{}, err, Source{})
	}
	s := c.session(u)
	page, err := c.readAsMember(ctx, s, u)
	exam := examOf(page, err, Source{URL: u.String(), Board: s.board})
	if exam.Page != nil && page.Next != "" {
		if next, err := c.Read(ctx, page.Next); err != nil {
			exam.Findings = append(exam.Findings, Finding{Failure, msg.Explain(err)})
		} else if next.lastID() == page.lastID() {
			exam.add(Failure, "doctor.same_page", "url", page.Next)
		}
	}
	return exam
}

// Examine tries a page that is already at hand.
func Examine(data []byte, from Source) Exam {
	page, err := parse(data, from)
	return examOf(page, err, from)
}

func (p *Page) lastID() string {
	if len(p.Posts) > 0 {
		return p.Posts[len(p.Posts)-1].ID
	}
	if len(p.Topics) > 0 {
		return p.Topics[len(p.Topics)-1].URL
	}
	return ""
}

func (e *Exam) add(level Level, key string, args ...any) {
	e.Findings = append(e.Findings, Finding{level, msg.T(key, args...)})
}

func examOf(page *Page, err error, from Source) Exam {
	e := Exam{served: page.served, board: from.Board}
	if p, known := profiles()[page.Engine]; known && page.Engine != customEngine {
		e.add(Fine, "doctor.engine", "name", p.Name, "engine", page.Engine)
	} else if known && err == nil {
		e.add(Fine, "doctor.by_selectors")
	}
	if err != nil {
		if errors.Is(err, ErrUnknownLayout) {
			e.explainLayout(page, from)
		} else {
			e.Findings = append(e.Findings, Finding{Failure, msg.Explain(err)})
		}
		return e
	}
	if e.Page = page; page.IsSection {
		e.checkSection(page)
	} else {
		e.checkPosts(page)
	}
	if page.Engine == customEngine && page.Count == 1 && from.Board.Selectors["next"] == "" {
		e.add(Warning, "doctor.no_next")
	}
	e.checkSettings(page, from.Board)
	return e
}

func (e *Exam) checkSection(page *Page) {
	e.add(Fine, "doctor.section", "title", page.Title, "count", len(page.Topics), "number", page.Number, "pages", page.Count)
	if slices.ContainsFunc(page.Topics, func(t Topic) bool { return !t.Moved && t.Replies < 0 && t.LastPost == "" && t.LastTime.IsZero() }) {
		e.add(Warning, "doctor.no_activity")
	}
}

func (e *Exam) checkPosts(page *Page) {
	e.add(Fine, "doctor.topic", "title", page.Title, "count", len(page.Posts), "number", page.Number, "pages", page.Count)
	last := page.Posts[len(page.Posts)-1]
	when := "?"
	if !last.Time.IsZero() {
		when = last.Time.Format("2006-01-02 15:04 UTC")
		if page.zone != nil {
			when = last.Time.In(page.zone).Format("2006-01-02 15:04")
		}
	}
	e.add(Fine, "doctor.last_post", "id", last.ID, "author", last.Author, "time", when, "text", msg.Excerpt(last.Body.PlainText(), 80))
	for _, check := range []struct {
		key   string
		fails func(post.Post) bool
	}{
		{"doctor.no_author", func(p post.Post) bool { return p.Author == "" }},
		{"doctor.no_author_id", func(p post.Post) bool { return p.AuthorID == "" }},
		{"doctor.name_only", func(p post.Post) bool { return strings.HasPrefix(p.AuthorID, NameID) }},
		{"doctor.no_time", func(p post.Post) bool { return p.Time.IsZero() }},
		{"doctor.no_text", func(p post.Post) bool { return len(p.Body.Children) == 0 }},
		{"doctor.too_long", func(p post.Post) bool { return p.TooLong }},
	} {
		count := 0
		for _, p := range page.Posts {
			if check.fails(p) {
				count++
			}
		}
		if count > 0 {
			e.add(Warning, check.key, "count", count, "of", len(page.Posts))
		}
	}
	if page.skipped > 0 {
		e.add(Warning, "doctor.skipped", "count", page.skipped)
	}
	if page.Locked {
		e.add(Warning, "doctor.locked")
	}
}

func (e *Exam) checkSettings(page *Page, board Board) {
	switch page.zoneFrom {
	case zoneSet, zoneStated:
		e.add(Fine, "doctor.zone", "zone", page.zone.String())
	case zoneGuessed:
		e.add(Warning, "doctor.zone_guessed", "zone", page.zone.String())
	case zoneNotNeeded:
	}
	if page.charset != "" && page.charset != utf8Name {
		e.add(Fine, "doctor.charset", "name", page.charset)
	}
	switch {
	case page.LoggedIn:
		e.add(Fine, "doctor.member")
	case board.Cookie != "" || board.Username != "":
		e.add(Warning, "doctor.not_member")
	case page.hidesText():
		e.add(Warning, "doctor.hidden_from_guests")
	}
}

func (e *Exam) explainLayout(page *Page, from Source) {
	if page.Engine != customEngine || from.Board.Selectors["post"] != "" {
		e.add(Failure, "doctor.no_posts", "counts", selectorCounts(page.served, from))
	} else {
		e.add(Failure, "doctor.no_engine")
	}
	guess := guessSelectors(page.served, from)
	from.Board.Selectors = guess
	if tried, err := parse(page.served, from); guess != nil && err == nil && !tried.IsSection {
		e.Selectors = guess
		table := "[[forum]]\nurl = " + strconv.Quote(tried.BoardURL) + "\n[forum.selectors]"
		for _, name := range slices.Sorted(maps.Keys(guess)) {
			table += "\n" + name + " = " + strconv.Quote(guess[name])
		}
		first := tried.Posts[0]
		e.add(Warning, "doctor.try_selectors", "count", len(tried.Posts), "author", first.Author, "text", msg.Excerpt(first.Body.PlainText(), 60), "table", table)
	} else {
		e.add(Warning, "doctor.set_selectors")
	}
}

// selectorCounts says in how many posts each of the selectors that a post needs finds something.
func selectorCounts(text []byte, from Source) string {
	d, err := newDocument(text, from)
	if err != nil {
		return "post: 0"
	}
	counts := "post: " + strconv.Itoa(len(d.posts))
	for _, name := range []string{"post_id", "author", "time", "body"} {
		found := 0
		for _, element := range d.posts {
			if head, _ := scopeOf(element, d.find["body"]); head.has(d.find[name]) {
				found++
			}
		}
		counts += ", " + name + ": " + strconv.Itoa(found)
	}
	return counts
}
