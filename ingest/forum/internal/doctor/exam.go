// Package doctor tells the GM what was read on a page, what was missed, and what to set.
package doctor

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/guess"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// Exam is what came of trying a page: what was found, what was missed and what to set.
type Exam struct {
	// Page is nil if it could not be read; a Finding then says why.
	Page     *scrape.Page
	Findings []Finding
	// Selectors, if set, read a page whose layout is unknown. They are a guess that has been tried on it.
	Selectors map[string]string

	served  []byte
	from    scrape.Source
	failure error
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

// CheckNext reports what is wrong with the page that the "next" link led to.
func CheckNext(page, next *scrape.Page, err error) []Finding {
	switch {
	case err != nil:
		return []Finding{{Failure, msg.Explain(err)}}
	case lastID(next) == lastID(page):
		return []Finding{{Failure, msg.T("doctor.same_page", "url", page.Next)}}
	}
	return nil
}

func lastID(p *scrape.Page) string {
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

// Examine judges what came of reading a page.
func Examine(page *scrape.Reading, err error, from scrape.Source) Exam {
	if from.Now.IsZero() {
		from.Now = time.Now()
	}
	e := Exam{served: page.Served, from: from, failure: err}
	if p := profile.Of(page.Engine); p != nil && page.Engine != profile.Custom {
		e.add(Fine, "doctor.engine", "name", p.Name, "engine", page.Engine)
	} else if p != nil && err == nil {
		e.add(Fine, "doctor.by_selectors")
	}
	if err != nil {
		if errors.Is(err, scrape.ErrUnknownLayout) && !errors.Is(err, scrape.ErrFrontPage) {
			e.explainLayout(page, from)
		} else {
			e.Findings = append(e.Findings, Finding{Failure, msg.Explain(err)})
		}
		return e
	}
	e.Page = &page.Page
	if page.IsSection {
		e.checkSection(page)
	} else {
		e.checkPosts(page)
	}
	if page.Engine == profile.Custom && page.Count == 1 && from.Board.Selectors["next"] == "" {
		e.add(Warning, "doctor.no_next")
	}
	if page.Engine == profile.Custom && !page.IsSection {
		e.checkGuess(page, from.Board.Selectors)
	}
	e.checkSettings(page, from.Board)
	return e
}

func (e *Exam) checkSection(page *scrape.Reading) {
	e.add(Fine, "doctor.section", "title", page.Title, "count", len(page.Topics), "number", page.Number, "pages", page.Count)
	showsNoActivity := func(t scrape.Topic) bool { return !t.Moved && t.Replies < 0 && t.LastPost == "" && t.LastTime.IsZero() }
	if slices.ContainsFunc(page.Topics, showsNoActivity) {
		e.add(Warning, "doctor.no_activity")
	}
}

func (e *Exam) checkPosts(page *scrape.Reading) {
	e.add(Fine, "doctor.topic", "title", page.Title, "count", len(page.Posts), "number", page.Number, "pages", page.Count)
	last := page.Posts[len(page.Posts)-1]
	when := "?"
	if !last.Time.IsZero() {
		when = last.Time.Format("2006-01-02 15:04 UTC")
		if page.Zone != nil {
			when = last.Time.In(page.Zone).Format("2006-01-02 15:04")
		}
	}
	e.add(Fine, "doctor.last_post", "id", last.ID, "author", last.Author, "time", when, "text", msg.Excerpt(last.Body.PlainText(), 80))
	for _, check := range []struct {
		key   string
		fails func(post.Post) bool
	}{
		{"doctor.no_author", func(p post.Post) bool { return p.Author == "" }},
		{"doctor.no_author_id", func(p post.Post) bool { return p.AuthorID == "" }},
		{"doctor.name_only", func(p post.Post) bool { return strings.HasPrefix(p.AuthorID, scrape.NameID) }},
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
	if page.Skipped > 0 {
		e.add(Warning, "doctor.skipped", "count", page.Skipped)
	}
	if page.Locked {
		e.add(Warning, "doctor.locked")
	}
}

func (e *Exam) checkSettings(page *scrape.Reading, board scrape.Board) {
	switch page.ZoneFrom {
	case scrape.ZoneSet, scrape.ZoneStated:
		e.add(Fine, "doctor.zone", "zone", page.Zone.String())
	case scrape.ZoneGuessed:
		e.add(Warning, "doctor.zone_guessed", "zone", page.Zone.String())
	case scrape.ZoneNotNeeded:
	}
	if page.Charset != "" && page.Charset != scrape.UTF8 {
		e.add(Fine, "doctor.charset", "name", page.Charset)
	}
	switch {
	case page.LoggedIn:
		e.add(Fine, "doctor.member")
	case board.Cookie != "" || board.Username != "":
		e.add(Warning, "doctor.not_member")
	case page.HidesText():
		e.add(Warning, "doctor.hidden_from_guests")
	}
}

func (e *Exam) explainLayout(page *scrape.Reading, from scrape.Source) {
	if page.Engine != profile.Custom || from.Board.Selectors["post"] != "" {
		e.add(Failure, "doctor.no_posts", "counts", selectorCounts(page.Served, from))
	} else {
		e.add(Failure, "doctor.no_engine")
	}
	selectors, tried := trial{page.Served, from}.bestGuess()
	if selectors == nil {
		e.add(Warning, "doctor.set_selectors")
		return
	}
	e.Selectors = selectors
	table := "[[forum]]\nurl = " + strconv.Quote(tried.BoardURL) + "\n[forum.selectors]"
	for _, name := range slices.Sorted(maps.Keys(selectors)) {
		table += "\n" + name + " = " + strconv.Quote(selectors[name])
	}
	first := tried.Posts[0]
	e.add(Warning, "doctor.try_selectors", "count", len(tried.Posts), "author", first.Author,
		"text", msg.Excerpt(first.Body.PlainText(), 60), "table", table)
	e.checkGuess(tried, selectors)
}

// checkGuess says what selectors that no profile vouches for cannot tell apart.
func (e *Exam) checkGuess(page *scrape.Reading, selectors map[string]string) {
	if selectors["quote"] == "" {
		e.add(Warning, "doctor.no_quotes")
	}
	for _, doubt := range (trial{e.served, e.from}).doubts(selectors, page) {
		e.Findings = append(e.Findings, Finding{Warning, doubt})
	}
	if strings.HasSuffix(selectors["post_id"], guess.ByWords) {
		e.add(Warning, "doctor.no_ids")
	}
}

// HasPage reports whether the forum served a page, read or not.
func (e Exam) HasPage() bool { return len(e.served) > 0 }

// selectorCounts says in how many posts each of the selectors that a post needs finds something.
func selectorCounts(text []byte, from scrape.Source) string {
	d, err := scrape.NewDocument(text, from)
	if err != nil {
		return "post: 0"
	}
	counts := "post: " + strconv.Itoa(d.Posts.Length())
	for _, name := range []string{"post_id", "author", "time", "body"} {
		found := 0
		for _, element := range d.Posts.EachIter() {
			if head, _ := css.ScopeOf(element, d.Find["body"]); head.Holds(d.Find[name]) {
				found++
			}
		}
		counts += ", " + name + ": " + strconv.Itoa(found)
	}
	return counts
}
