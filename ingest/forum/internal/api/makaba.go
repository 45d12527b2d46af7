package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"strings"

	"arbiter/ingest/forum/internal/digits"
	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/post"
)

// Makaba is the engine of 2ch. A thread is a single page.
var (
	makabaPath  = regexp.MustCompile(`^/(\w+)/(?:(arch/(?:[\d-]+/)?)?res/(\d+)|catalog)\.(?:html|json)$`)
	makabaBoard = regexp.MustCompile(`^/(\w+)/?$`)
)

type makabaPost struct {
	Num       jsonScalar `json:"num"`
	Timestamp jsonScalar `json:"timestamp"`
	Name      string     `json:"name"`
	Trip      string     `json:"trip"`
	Subject   string     `json:"subject"`
	Comment   string     `json:"comment"`
	Closed    jsonScalar `json:"closed"`
	Sticky    jsonScalar `json:"sticky"`
	Files     []struct {
		Path string `json:"path"`
	} `json:"files"`
}

// makabaThread holds its posts, or in a catalogue is its own opening post.
type makabaThread struct {
	makabaPost
	Posts   []makabaPost `json:"posts"`
	Count   jsonScalar   `json:"posts_count"`
	LastHit jsonScalar   `json:"lasthit"`
}

func readMakaba(ctx context.Context, s *fetch.Session, u *url.URL) (*scrape.Reading, error) {
	address := weburl.Origin(u) + strings.TrimSuffix(strings.TrimSuffix(u.Path, ".html"), ".json") + ".json"
	if makabaBoard.MatchString(u.Path) {
		address = weburl.Origin(u) + strings.TrimSuffix(u.Path, "/") + "/catalog.json"
	}
	text, from, err := getJSON(ctx, s, address, u, nil)
	isArchived := strings.Contains(address, "/arch/")
	if (errors.Is(err, scrape.ErrNoTopic) || errors.Is(err, ErrOtherEngine)) && !isArchived && strings.Contains(address, "/res/") {
		isArchived = true
		text, from, err = getJSON(ctx, s, strings.Replace(address, "/res/", "/arch/res/", 1), u, nil)
	}
	if err != nil {
		return &scrape.Reading{Page: scrape.Page{Engine: profile.Makaba}}, err
	}
	page, err := parseJSON(text, from)
	page.Locked = page.Locked || isArchived
	return page, err
}

func parseMakaba(text []byte, from scrape.Source) (*scrape.Reading, error) {
	var reply struct {
		// Board is an object, or in the old format just the board's id.
		Board       json.RawMessage `json:"board"`
		BoardName   string          `json:"BoardName"`
		DefaultName string          `json:"default_name"`
		Title       string          `json:"title"`
		Closed      jsonScalar      `json:"is_closed"`
		Threads     []makabaThread  `json:"threads"`
	}
	var board struct {
		ID          string `json:"id"`
		Name        string `json:"name"`
		DefaultName string `json:"default_name"`
	}
	if json.Unmarshal(text, &reply) != nil || len(reply.Threads) == 0 {
		return &scrape.Reading{}, scrape.JSONRefusal(nil, from)
	}
	if json.Unmarshal(reply.Board, &board) != nil && json.Unmarshal(reply.Board, &board.ID) != nil {
		board.ID, _, _ = strings.Cut(strings.TrimPrefix(scrape.AddressOf(from).Path, "/"), "/")
	}
	root := weburl.Origin(scrape.AddressOf(from)) + "/"
	at := profile.Location{Root: root, Slug: url.PathEscape(board.ID), First: &profile.URLForm{Template: "{slug}/res/{id}.html"}}
	catalogue := root + at.Slug + "/catalog.html"
	page := &scrape.Reading{Page: scrape.Page{Engine: profile.Makaba, Number: 1}}
	posts := reply.Threads[0].Posts
	if len(posts) == 0 {
		page.IsSection, page.Title = true, cmp.Or(board.Name, reply.BoardName, board.ID)
		page.ID, page.BoardURL, page.Canonical = board.ID, root, catalogue
		for _, t := range reply.Threads {
			at.ID = string(t.Num)
			if !digits.Only(at.ID) {
				return &scrape.Reading{}, scrape.JSONRefusal(nil, from)
			}
			page.Topics = append(page.Topics, scrape.Topic{
				ID: at.ID, URL: at.First.Build(at), Title: cmp.Or(scrape.PlainText(t.Subject), at.ID), LastTime: t.LastHit.unixTime(),
				Replies: digits.Value(cmp.Or(string(t.Count), "-1")), Locked: t.Closed.isSet(), Pinned: t.Sticky.isSet(),
			})
		}
		page.SetNeighbours()
		return page, nil
	}
	readBody, err := scrape.FragmentReader(profile.Makaba, from)
	if err != nil {
		return &scrape.Reading{}, err
	}
	at.ID = string(posts[0].Num)
	page.SetLocation(at)
	page.SetNeighbours()
	page.Title, page.SectionURL = scrape.PlainText(cmp.Or(reply.Title, posts[0].Subject)), catalogue
	page.Locked = reply.Closed.isSet() || posts[0].Closed.isSet()
	for _, p := range posts {
		read := post.Post{ID: string(p.Num), Author: scrape.PlainText(p.Name), AuthorID: p.Trip, Time: p.Timestamp.unixTime()}
		// Everyone shares the default name, so the tripcode stands for it.
		if p.Trip != "" && (read.Author == "" || read.Author == cmp.Or(board.DefaultName, reply.DefaultName, "Аноним")) {
			read.Author = p.Trip
		}
		read.Body, read.TooLong = readBody(p.Comment + p.attachments())
		page.Posts = append(page.Posts, read)
	}
	return page, nil
}

var pictureFile = regexp.MustCompile(`^/[\w/-]+\.(jpe?g|png|gif|webp)$`)

func (p makabaPost) attachments() (images string) {
	for _, file := range p.Files {
		if pictureFile.MatchString(file.Path) {
			images += `<p><img src="` + file.Path + `"></p>`
		}
	}
	return images
}
