package forum

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// mybbRuChunk is the length of a page read through MyBB.ru's API.
const mybbRuChunk = 100

// mybbRuItem is a post, or a topic of a section.
type mybbRuItem struct {
	ID       loose   `json:"id"`
	Subject  loose   `json:"subject"`
	Message  *string `json:"message"`
	UserID   loose   `json:"user_id"`
	Username loose   `json:"username"`
	Posted   loose   `json:"posted"`
	Edited   loose   `json:"edited"`
	TopicID  loose   `json:"topic_id"`
	ForumID  loose   `json:"forum_id"`
	Replies  loose   `json:"num_replies"`
	Closed   loose   `json:"closed"`
	Sticky   loose   `json:"sticky"`
	LastPost loose   `json:"last_post_id"`
	LastDate loose   `json:"last_post_date"`
}

// mybbRuPlace finds what a page's address, or the API's own, asks for.
func mybbRuPlace(u *url.URL) (at place, isSection, ok bool) {
	p := profiles()[mybbRuEngine]
	for _, section := range []bool{false, true} {
		parameter := "topic_id"
		if section {
			parameter = "forum_id"
		}
		if id := u.Query().Get(parameter); isNumber(id) && strings.HasSuffix(u.Path, "/api.php") {
			return p.plainPlace(origin(u)+folderOf(u), id, section), section, true
		}
		if at, ok := p.locate(u, section); ok {
			return at, section, true
		}
	}
	return place{}, false, false
}

// readMybbRu reads a topic or a section through the API, given its usual address.
func (c *Client) readMybbRu(ctx context.Context, s *session, u *url.URL) (*Page, error) {
	at, isSection, ok := mybbRuPlace(u)
	if !ok {
		return &Page{}, errOtherEngine
	}
	query := url.Values{
		"method": {"post.get"}, "topic_id": {at.id}, "sort_by": {"id"}, "sort_dir": {"asc"},
		"fields": {"id,message,subject,user_id,username,posted,edited,topic_id,forum_id,num_replies"},
	}
	if isSection {
		query = url.Values{
			"method": {"topic.get"}, "forum_id": {at.id}, "sort_by": {"last_post"}, "sort_dir": {"desc"},
			"fields": {"id,subject,forum_id,closed,sticky,num_replies,last_post_id,last_post_date"},
		}
	}
	query.Set("limit", strconv.Itoa(mybbRuChunk))
	query.Set("skip", strconv.Itoa((pageAsked(u, "p")-1)*mybbRuChunk))
	text, from, err := c.getJSON(ctx, s, at.root+"api.php?"+query.Encode(), u, nil)
	page := &Page{Engine: mybbRuEngine, BoardURL: at.root}
	if err == nil {
		page, err = parseJSON(text, from)
	}
	if err == nil && !isSection && strings.HasSuffix(u.Path, "/api.php") && c.isMisplaced(ctx, s, page, u) {
		const own = "api.php?method=post.get&topic_id={id}"
		at.first, at.paged = &urlForm{template: own}, &urlForm{template: own + "&p={page}"}
		page.setPlace(at)
		page.setNeighbours()
	}
	// The API does not say who it took the reader for.
	for _, cookie := range s.jar.Cookies(u) {
		page.LoggedIn = page.LoggedIn || cookie.Name == "mybb_ru"
	}
	page.isGuests = !page.LoggedIn
	return page, err
}

func parseMybbRu(text []byte, from Source) (*Page, error) {
	var reply struct {
		Items []mybbRuItem `json:"response"`
	}
	at, isSection, located := mybbRuPlace(from.address())
	page := &Page{Engine: mybbRuEngine, BoardURL: at.root, IsSection: isSection}
	if json.Unmarshal(text, &reply) != nil {
		return page, jsonRefusal(text, from)
	}
	items, asked := reply.Items, pageAsked(from.address(), "p")
	switch {
	case len(items) == 0 && asked > 1 && !isSection:
		return page, msg.Err("forum.no_page", "url", from.name())
	case len(items) == 0 && !isSection:
		return page, msg.Err("forum.no_topic", "url", from.name())
	case !located:
		id := items[0].TopicID
		if page.IsSection = items[0].Message == nil; page.IsSection {
			id = items[0].ForumID
		}
		at = profiles()[mybbRuEngine].plainPlace(origin(from.address())+"/", string(id), page.IsSection)
	}
	page.setPlace(at)
	page.Number = asked
	if len(items) >= mybbRuChunk {
		page.Count = asked + 1
	}
	if page.IsSection {
		page.Title = at.id
		page.setNeighbours()
		for _, item := range items {
			page.Topics = append(page.Topics, item.topic(at.root))
		}
		return page, nil
	}
	return page, readMybbRuPosts(page, items, from)
}

func (item mybbRuItem) topic(root string) Topic {
	at := profiles()[mybbRuEngine].plainPlace(root, string(item.ID), false)
	return Topic{
		ID: at.id, URL: at.first.build(at), Title: html.UnescapeString(string(item.Subject)), LastPost: string(item.LastPost), LastTime: item.LastDate.unixTime(),
		Replies: number(cmp.Or(string(item.Replies), "-1")), Locked: item.Closed.isSet(), Pinned: item.Sticky.isSet(),
	}
}

func readMybbRuPosts(page *Page, items []mybbRuItem, from Source) error {
	readBody, err := fragmentReader(mybbRuEngine, from)
	if err != nil {
		return err
	}
	p, first := profiles()[mybbRuEngine], items[0]
	if first.Replies != "" && len(items) >= mybbRuChunk {
		page.Count = min(number(string(first.Replies))/mybbRuChunk+1, mostPages)
	}
	page.setNeighbours()
	page.Title = html.UnescapeString(string(first.Subject))
	if first.ForumID != "" {
		section := p.plainPlace(page.BoardURL, string(first.ForumID), true)
		page.SectionURL = section.first.build(section)
	}
	for _, item := range items {
		if item.Message == nil || item.ID == "" {
			return jsonRefusal(nil, from)
		}
		read := post.Post{ID: string(item.ID), Author: html.UnescapeString(string(item.Username)), Time: item.Posted.unixTime(), Edited: item.Edited.isSet()}
		if item.UserID.isSet() && string(item.UserID) != p.GuestID {
			read.AuthorID = string(item.UserID)
		}
		read.Body, read.TooLong = readBody(*item.Message)
		page.Posts = append(page.Posts, read)
	}
	return nil
}
