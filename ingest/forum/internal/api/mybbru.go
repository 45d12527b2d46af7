package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"arbiter/ingest/forum/internal/digits"
	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// mybbRuChunk is the length of a page read through MyBB.ru's API.
const mybbRuChunk = 100

// mybbRuItem is a post, or a topic of a section.
type mybbRuItem struct {
	ID       jsonScalar `json:"id"`
	Subject  jsonScalar `json:"subject"`
	Message  *string    `json:"message"`
	UserID   jsonScalar `json:"user_id"`
	Username jsonScalar `json:"username"`
	Posted   jsonScalar `json:"posted"`
	Edited   jsonScalar `json:"edited"`
	TopicID  jsonScalar `json:"topic_id"`
	ForumID  jsonScalar `json:"forum_id"`
	Replies  jsonScalar `json:"num_replies"`
	Closed   jsonScalar `json:"closed"`
	Sticky   jsonScalar `json:"sticky"`
	LastPost jsonScalar `json:"last_post_id"`
	LastDate jsonScalar `json:"last_post_date"`
}

// mybbRuLocation finds what a page's address, or the API's own, asks for.
func mybbRuLocation(u *url.URL) (at profile.Location, isSection, ok bool) {
	p := profile.Of(profile.MybbRu)
	for _, section := range []bool{false, true} {
		parameter := "topic_id"
		if section {
			parameter = "forum_id"
		}
		if id := u.Query().Get(parameter); digits.Only(id) && IsMybbRuAPI(u) {
			return p.PlainLocation(weburl.Origin(u)+weburl.Folder(u), id, section), section, true
		}
		if at, ok := p.Locate(u, section); ok {
			return at, section, true
		}
	}
	return profile.Location{}, false, false
}

// ReadMybbRu reads a topic or a section through the API, given its usual address.
func ReadMybbRu(ctx context.Context, s *fetch.Session, u *url.URL) (*scrape.Reading, error) {
	at, isSection, ok := mybbRuLocation(u)
	if !ok {
		return &scrape.Reading{}, ErrOtherEngine
	}
	query := url.Values{
		"method": {"post.get"}, "topic_id": {at.ID}, "sort_by": {"id"}, "sort_dir": {"asc"},
		"fields": {"id,message,subject,user_id,username,posted,edited,topic_id,forum_id,num_replies"},
	}
	if isSection {
		query = url.Values{
			"method": {"topic.get"}, "forum_id": {at.ID}, "sort_by": {"last_post"}, "sort_dir": {"desc"},
			"fields": {"id,subject,forum_id,closed,sticky,num_replies,last_post_id,last_post_date"},
		}
	}
	skip := (pageAsked(u, "p") - 1) * mybbRuChunk
	query.Set("limit", strconv.Itoa(mybbRuChunk))
	query.Set("skip", strconv.Itoa(skip))
	page := &scrape.Reading{Page: scrape.Page{Engine: profile.MybbRu, BoardURL: at.Root}}
	var (
		text  []byte
		items []mybbRuItem
		from  scrape.Source
		err   error
	)
	if skip > mybbRuMostSkip && !isSection {
		if items, from, err = (mybbRuPosts{s, at.Root, query, u}).deepPage(ctx, skip); err == nil {
			page, err = mybbRuPage(items, from)
		}
	} else if text, from, err = getJSON(ctx, s, at.Root+"api.php?"+query.Encode(), u, nil); err == nil {
		page, err = parseJSON(text, from)
	}
	// The API does not say who it took the reader for.
	for _, cookie := range s.Jar.Cookies(u) {
		page.LoggedIn = page.LoggedIn || cookie.Name == "mybb_ru"
	}
	page.IsGuests = !page.LoggedIn
	return page, err
}

// IsMybbRuAPI reports whether the address is the API's own, and not a page's.
func IsMybbRuAPI(u *url.URL) bool { return strings.HasSuffix(u.Path, "/api.php") }

// KeepToMybbRuAPI has a topic's pages addressed through the API, for a board that serves no others.
func KeepToMybbRuAPI(page *scrape.Reading) {
	const own = "api.php?method=post.get&topic_id={id}"
	page.SetLocation(profile.Location{
		Root: page.BoardURL, ID: page.ID, First: &profile.URLForm{Template: own}, Paged: &profile.URLForm{Template: own + "&p={page}"},
	})
	page.SetNeighbours()
}

func parseMybbRu(text []byte, from scrape.Source) (*scrape.Reading, error) {
	var reply struct {
		Items []mybbRuItem `json:"response"`
	}
	if json.Unmarshal(text, &reply) != nil {
		at, isSection, _ := mybbRuLocation(scrape.AddressOf(from))
		page := scrape.Page{Engine: profile.MybbRu, BoardURL: at.Root, IsSection: isSection}
		return &scrape.Reading{Page: page}, scrape.JSONRefusal(text, from)
	}
	return mybbRuPage(reply.Items, from)
}

func mybbRuPage(items []mybbRuItem, from scrape.Source) (*scrape.Reading, error) {
	at, isSection, located := mybbRuLocation(scrape.AddressOf(from))
	page := &scrape.Reading{Page: scrape.Page{Engine: profile.MybbRu, BoardURL: at.Root, IsSection: isSection}}
	asked := pageAsked(scrape.AddressOf(from), "p")
	switch {
	case len(items) == 0 && asked > 1 && !isSection:
		return page, msg.Err("forum.no_page", "url", scrape.NameOf(from))
	case len(items) == 0 && !isSection:
		return page, msg.Err("forum.no_topic", "url", scrape.NameOf(from))
	case !located:
		id := items[0].TopicID
		page.IsSection = items[0].Message == nil
		if page.IsSection {
			id = items[0].ForumID
		}
		at = profile.Of(profile.MybbRu).PlainLocation(weburl.Origin(scrape.AddressOf(from))+"/", string(id), page.IsSection)
	}
	page.SetLocation(at)
	page.Number = asked
	if len(items) >= mybbRuChunk {
		page.Count = asked + 1
	}
	if page.IsSection {
		page.Title = at.ID
		page.SetNeighbours()
		for _, item := range items {
			page.Topics = append(page.Topics, item.topic(at.Root))
		}
		return page, nil
	}
	return page, readMybbRuPosts(page, items, from)
}

func (item mybbRuItem) topic(root string) scrape.Topic {
	at := profile.Of(profile.MybbRu).PlainLocation(root, string(item.ID), false)
	return scrape.Topic{
		ID: at.ID, URL: at.First.Build(at), Title: html.UnescapeString(string(item.Subject)),
		LastPost: string(item.LastPost), LastTime: item.LastDate.unixTime(),
		Replies: digits.Value(cmp.Or(string(item.Replies), "-1")), Locked: item.Closed.isSet(), Pinned: item.Sticky.isSet(),
	}
}

func readMybbRuPosts(page *scrape.Reading, items []mybbRuItem, from scrape.Source) error {
	readBody, err := scrape.FragmentReader(profile.MybbRu, from)
	if err != nil {
		return err
	}
	p, first := profile.Of(profile.MybbRu), items[0]
	if first.Replies != "" && len(items) >= mybbRuChunk {
		page.Count = min(digits.Value(string(first.Replies))/mybbRuChunk+1, scrape.MostPages)
	}
	page.SetNeighbours()
	page.Title = html.UnescapeString(string(first.Subject))
	if first.ForumID != "" {
		section := p.PlainLocation(page.BoardURL, string(first.ForumID), true)
		page.SectionURL = section.First.Build(section)
	}
	for _, item := range items {
		if item.Message == nil || item.ID == "" {
			return scrape.JSONRefusal(nil, from)
		}
		read := post.Post{
			ID: string(item.ID), Author: html.UnescapeString(string(item.Username)),
			Time: item.Posted.unixTime(), Edited: item.Edited.isSet(),
		}
		if item.UserID.isSet() && string(item.UserID) != p.GuestID {
			read.AuthorID = string(item.UserID)
		}
		read.Body, read.TooLong = readBody(*item.Message)
		page.Posts = append(page.Posts, read)
	}
	return nil
}
