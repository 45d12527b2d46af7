package forum

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"strings"

	"arbiter/internal/post"
)

// Makaba is the engine of 2ch. A thread is a single page.
var (
	makabaPath  = regexp.MustCompile(`^/(\w+)/(?:(arch/(?:[\d-]+/)?)?res/(\d+)|catalog)\.(?:html|json)$`)
	makabaBoard = regexp.MustCompile(`^/(\w+)/?$`)
)

type makabaPost struct {
	Num       loose  `json:"num"`
	Timestamp loose  `json:"timestamp"`
	Name      string `json:"name"`
	Trip      string `json:"trip"`
	Subject   string `json:"subject"`
	Comment   string `json:"comment"`
	Closed    loose  `json:"closed"`
	Sticky    loose  `json:"sticky"`
	Files     []struct {
		Path string `json:"path"`
	} `json:"files"`
}

// makabaThread holds its posts, or in a catalogue is its own opening post.
type makabaThread struct {
	makabaPost
	Posts   []makabaPost `json:"posts"`
	Count   loose        `json:"posts_count"`
	LastHit loose        `json:"lasthit"`
}

func (c *Client) readMakaba(ctx context.Context, s *session, u *url.URL) (*Page, error) {
	address := origin(u) + strings.TrimSuffix(strings.TrimSuffix(u.Path, ".html"), ".json") + ".json"
	if makabaBoard.MatchString(u.Path) {
		address = origin(u) + strings.TrimSuffix(u.Path, "/") + "/catalog.json"
	}
	text, from, err := c.getJSON(ctx, s, address, u, nil)
	isArchived := strings.Contains(address, "/arch/")
	if (errors.Is(err, ErrNoTopic) || errors.Is(err, errOtherEngine)) && !isArchived && strings.Contains(address, "/res/") {
		isArchived = true
		text, from, err = c.getJSON(ctx, s, strings.Replace(address, "/res/", "/arch/res/", 1), u, nil)
	}
	if err != nil {
		return &Page{Engine: makabaEngine}, err
	}
	page, err := parseJSON(text, from)
	page.Locked = page.Locked || isArchived
	return page, err
}

func parseMakaba(text []byte, from Source) (*Page, error) {
	var reply struct {
		// Board is an object, or in the old format just the board's id.
		Board       json.RawMessage `json:"board"`
		BoardName   string          `json:"BoardName"`
		DefaultName string          `json:"default_name"`
		Title       string          `json:"title"`
		Closed      loose           `json:"is_closed"`
		Threads     []makabaThread  `json:"threads"`
	}
	var board struct {
		ID          string `json:"id"`
		Name        string `json:"name"`
		DefaultName string `json:"default_name"`
	}
	if json.Unmarshal(text, &reply) != nil || len(reply.Threads) == 0 {
		return &Page{}, jsonRefusal(nil, from)
	}
	if json.Unmarshal(reply.Board, &board) != nil && json.Unmarshal(reply.Board, &board.ID) != nil {
		board.ID, _, _ = strings.Cut(strings.TrimPrefix(from.address().Path, "/"), "/")
	}
	root := origin(from.address()) + "/"
	at := place{root: root, slug: url.PathEscape(board.ID), first: &urlForm{template: "{slug}/res/{id}.html"}}
	catalogue := root + at.slug + "/catalog.html"
	page := &Page{Engine: makabaEngine, Number: 1}
	posts := reply.Threads[0].Posts
	if len(posts) == 0 {
		page.IsSection, page.Title = true, cmp.Or(board.Name, reply.BoardName, board.ID)
		page.ID, page.BoardURL, page.Canonical = board.ID, root, catalogue
		for _, t := range reply.Threads {
			if at.id = string(t.Num); !isNumber(at.id) {
				return &Page{}, jsonRefusal(nil, from)
			}
			page.Topics = append(page.Topics, Topic{
				ID: at.id, URL: at.first.build(at), Title: cmp.Or(plainWords(t.Subject), at.id), LastTime: t.LastHit.unixTime(),
				Replies: number(cmp.Or(string(t.Count), "-1")), Locked: t.Closed.isSet(), Pinned: t.Sticky.isSet(),
			})
		}
		page.setNeighbours()
		return page, nil
	}
	readBody, err := fragmentReader(makabaEngine, from)
	if err != nil {
		return &Page{}, err
	}
	at.id = string(posts[0].Num)
	page.setPlace(at)
	page.setNeighbours()
	page.Title, page.SectionURL = plainWords(cmp.Or(reply.Title, posts[0].Subject)), catalogue
	page.Locked = reply.Closed.isSet() || posts[0].Closed.isSet()
	for _, p := range posts {
		read := post.Post{ID: string(p.Num), Author: plainWords(p.Name), AuthorID: p.Trip, Time: p.Timestamp.unixTime()}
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
