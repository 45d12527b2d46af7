package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"time"

	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// A page of Discourse is this many posts of the topic's stream, as its own ?page= counts them.
const discourseChunk = 20

// DiscoursePath matches a topic, /t/slug/57/3, or a category, /c/games/episodes/7.
var DiscoursePath = idle.Regexp(`^(.*?/)(?:t/(?:[^/]*[^/\d][^/]*/)?(\d+)(?:/\w+)?|c/((?:[^/]+/){0,3}?\d+)(?:/l/\w+)?)(?:\.json)?/?$`)

type discourseTopic struct {
	ID       int    `json:"id"`
	Title    string `json:"title"`
	Closed   bool   `json:"closed"`
	Archived bool   `json:"archived"`
	Category int    `json:"category_id"`
	Chunk    int    `json:"chunk_size"`
	Posts    int    `json:"posts_count"`
	Stream   struct {
		Posts []discoursePost `json:"posts"`
		IDs   []int           `json:"stream"`
		// A topic of 10,000 posts or more lists no ids but its last.
		IsMega bool `json:"isMegaTopic"`
		LastID int  `json:"lastId"`
	} `json:"post_stream"`
}

type discoursePost struct {
	ID       int        `json:"id"`
	Type     int        `json:"post_type"`
	UserID   jsonScalar `json:"user_id"`
	Username string     `json:"username"`
	Created  time.Time  `json:"created_at"`
	Version  int        `json:"version"`
	Cooked   string     `json:"cooked"`
	Raw      typedText  `json:"raw"`
	Number   int        `json:"post_number"`
	Deleted  jsonScalar `json:"deleted_at"`
	TopicID  int        `json:"topic_id"`
}

// Kinds of Discourse post that are not ordinary ones.
const (
	discourseNotice  = 3 // "pinned", "closed" and the like
	discourseWhisper = 4
)

// DiscourseHeader carries the board's API key, if it has one.
func DiscourseHeader(board scrape.Board) http.Header {
	header := http.Header{"Accept": {"application/json"}}
	if board.Password != "" {
		header.Set("Api-Key", board.Password)
		header.Set("Api-Username", board.Username)
	}
	return header
}

func readDiscourse(ctx context.Context, s *fetch.Session, u *url.URL) (*scrape.Reading, error) {
	parts := DiscoursePath().FindStringSubmatch(u.EscapedPath())
	failed := &scrape.Reading{Page: scrape.Page{Engine: profile.Discourse, LoggedIn: s.Board.Password != ""}}
	if parts == nil {
		return failed, ErrOtherEngine
	}
	failed.BoardURL = weburl.Origin(u) + parts[1]
	whole := failed.BoardURL + "t/" + parts[2] + ".json"
	address, asked := whole, pageAsked(u, "page")
	switch {
	case parts[3] != "":
		address = failed.BoardURL + "c/" + parts[3] + ".json"
		if asked > 1 {
			address += "?page=" + strconv.Itoa(asked-1)
		}
	case asked > 1:
		address += "?page=" + strconv.Itoa(asked)
	}
	text, from, err := getJSON(ctx, s, address, u, DiscourseHeader(s.Board))
	isMissing := errors.Is(err, scrape.ErrNoTopic) || errors.Is(err, ErrOtherEngine)
	if isMissing && asked > 1 && parts[3] == "" {
		// The topic's own address lists every post, and so tells whether the page exists.
		text, from, err = getJSON(ctx, s, whole, u, DiscourseHeader(s.Board))
	} else if errors.Is(err, scrape.ErrNoTopic) && asked > 1 {
		err = msg.Err("forum.no_page", "url", scrape.NameOf(from))
	}
	if err != nil {
		return failed, err
	}
	var topic discourseTopic
	if json.Unmarshal(text, &topic) != nil || topic.Stream.IDs == nil && (!topic.Stream.IsMega || len(topic.Stream.Posts) == 0) {
		page, err := parseJSON(text, from)
		page.LoggedIn = failed.LoggedIn
		return page, err
	}
	if !topic.Stream.IsMega {
		if err := fillChunk(ctx, s, u, &topic, failed.BoardURL); err != nil {
			return failed, err
		}
	}
	if err := fillRaw(ctx, s, u, &topic, failed.BoardURL); err != nil {
		return failed, err
	}
	page, err := topic.page(from)
	page.Served = text
	return page, err
}

// fillChunk leaves in the topic exactly the posts of the page asked for, fetching those that did not come with it.
func fillChunk(ctx context.Context, s *fetch.Session, u *url.URL, topic *discourseTopic, root string) error {
	ids, size := topic.Stream.IDs, topic.chunk()
	start := (pageAsked(u, "page") - 1) * size
	if start >= len(ids) {
		return msg.Err("forum.no_page", "url", u.String())
	}
	wanted, have := ids[start:min(start+size, len(ids))], topic.Stream.Posts
	topic.Stream.Posts = nil
	indexOf := func(id int) int { return slices.IndexFunc(have, func(p discoursePost) bool { return p.ID == id }) }
	for i, id := range wanted {
		if indexOf(id) < 0 {
			query := url.Values{}
			for _, later := range wanted[i:] {
				if indexOf(later) < 0 {
					query.Add("post_ids[]", strconv.Itoa(later))
				}
			}
			more, err := topic.fetchPosts(ctx, s, u, root, query)
			if err != nil {
				return err
			}
			have = append(have, more...)
		}
		// A post left out in silence would be taken for deleted.
		if indexOf(id) < 0 {
			return msg.Err("forum.error_page", "url", u.String(), "said", msg.T("forum.cut_short"))
		}
		topic.Stream.Posts = append(topic.Stream.Posts, have[indexOf(id)])
	}
	return nil
}

// typedText is a post as typed. Some editors keep a tree there, which is passed over.
type typedText string

func (t *typedText) UnmarshalJSON(data []byte) error {
	_ = json.Unmarshal(data, (*string)(t))
	return nil
}

// fillRaw fetches, as they were typed, the posts whose tags cannot be restored without that.
func fillRaw(ctx context.Context, s *fetch.Session, u *url.URL, topic *discourseTopic, root string) error {
	query, wanted := url.Values{"include_raw": {"true"}}, map[int]*discoursePost{}
	for i, p := range topic.Stream.Posts {
		if p.Raw == "" && needsRaw(p.Cooked) {
			query.Add("post_ids[]", strconv.Itoa(p.ID))
			wanted[p.ID] = &topic.Stream.Posts[i]
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	typed, err := topic.fetchPosts(ctx, s, u, root, query)
	for _, p := range typed {
		if place := wanted[p.ID]; place != nil {
			*place = p
		}
	}
	return err
}

// fetchPosts returns those of the posts asked for that the board gives.
func (t *discourseTopic) fetchPosts(ctx context.Context, s *fetch.Session, u *url.URL, root string, q url.Values) ([]discoursePost, error) {
	text, _, err := getJSON(ctx, s, root+"t/"+strconv.Itoa(t.ID)+"/posts.json?"+q.Encode(), u, DiscourseHeader(s.Board))
	if err != nil && !errors.Is(err, ErrOtherEngine) && !errors.Is(err, scrape.ErrNoTopic) {
		return nil, err
	}
	var more discourseTopic
	var posts []discoursePost
	if json.Unmarshal(text, &more) == nil {
		posts = more.Stream.Posts
	}
	return posts, nil
}

func (t *discourseTopic) chunk() int {
	if t.Chunk > 0 && t.Chunk <= 1000 {
		return t.Chunk
	}
	return discourseChunk
}

// parseDiscourse reads a topic, some of its posts, or a single post.
func parseDiscourse(text []byte, from scrape.Source) (*scrape.Reading, error) {
	var topic discourseTopic
	var single discoursePost
	if json.Unmarshal(text, &topic) != nil {
		return &scrape.Reading{}, scrape.JSONRefusal(nil, from)
	}
	if json.Unmarshal(text, &single) == nil && single.Cooked != "" {
		topic.ID, topic.Stream.Posts = single.TopicID, []discoursePost{single}
	}
	if len(topic.Stream.Posts) == 0 {
		return &scrape.Reading{}, scrape.JSONRefusal(nil, from)
	}
	return topic.page(from)
}

func discourseRoot(u *url.URL) (root, category string) {
	if parts := DiscoursePath().FindStringSubmatch(u.EscapedPath()); parts != nil {
		return weburl.Origin(u) + parts[1], parts[3]
	}
	return weburl.Origin(u) + "/", ""
}

func (t *discourseTopic) page(from scrape.Source) (*scrape.Reading, error) {
	readBody, err := scrape.FragmentReader(profile.Discourse, from)
	if err != nil {
		return &scrape.Reading{}, err
	}
	root, _ := discourseRoot(scrape.AddressOf(from))
	chunk := t.chunk()
	page := &scrape.Reading{Page: scrape.Page{
		Engine: profile.Discourse, Title: t.Title, Locked: t.Closed || t.Archived, LoggedIn: from.Board.Password != "",
		Number: max(0, slices.Index(t.Stream.IDs, t.Stream.Posts[0].ID))/chunk + 1,
		Count:  (len(t.Stream.IDs) + chunk - 1) / chunk,
	}}
	if t.Stream.IsMega {
		if page.Number, page.Count, err = t.megaPaging(from); err != nil {
			return &scrape.Reading{}, err
		}
	}
	page.SetLocation(profile.Of(profile.Discourse).PlainLocation(root, strconv.Itoa(t.ID), false))
	page.SetNeighbours()
	if t.Category > 0 {
		page.SectionURL = root + "c/" + strconv.Itoa(t.Category)
	}
	posts := slices.DeleteFunc(slices.Clone(t.Stream.Posts), func(p discoursePost) bool {
		return p.Deleted.isSet() || p.Type == discourseNotice && p.Cooked == ""
	})
	if len(posts) == 0 {
		// A page with no posts would read as a failure. A notice is nobody's words.
		posts = []discoursePost{{ID: t.Stream.Posts[0].ID, Username: "system", Created: t.Stream.Posts[0].Created}}
	}
	for _, p := range posts {
		read := post.Post{
			ID: strconv.Itoa(p.ID), Author: p.Username, AuthorID: string(p.UserID),
			Time: p.Created.UTC().Truncate(time.Second), Edited: p.Version > 1,
		}
		read.Body, read.TooLong = readBody(uncook(p.Cooked, string(p.Raw)))
		if p.Type == discourseWhisper {
			read.Body.Children = []post.Node{{Kind: post.Hidden, Children: read.Body.Children}}
		}
		page.Posts = append(page.Posts, read)
	}
	return page, nil
}

// megaPaging places a page of a topic that lists no ids. Its count of posts is rough, so only the last post marks the end.
func (t *discourseTopic) megaPaging(from scrape.Source) (number, count int, err error) {
	posts, chunk := t.Stream.Posts, t.chunk()
	number = pageAsked(scrape.AddressOf(from), "page")
	isShort := len(posts) < chunk
	switch {
	case posts[0].Number > 0 && posts[0].Number <= (number-1)*chunk: // an earlier page came in its place
		return 0, 0, msg.Err("forum.no_page", "url", scrape.NameOf(from))
	case posts[len(posts)-1].ID == t.Stream.LastID, isShort && t.Stream.LastID == 0:
		return number, number, nil
	case isShort:
		return 0, 0, msg.Err("forum.error_page", "url", scrape.NameOf(from), "said", msg.T("forum.cut_short"))
	}
	return number, min(max(number+1, (t.Posts+chunk-1)/chunk), scrape.MostPages), nil
}

func parseDiscourseList(text []byte, from scrape.Source) (*scrape.Reading, error) {
	var reply struct {
		List struct {
			More   string `json:"more_topics_url"`
			Topics []struct {
				discourseTopic
				Last   time.Time `json:"last_posted_at"`
				Pinned bool      `json:"pinned"`
			} `json:"topics"`
		} `json:"topic_list"`
	}
	if json.Unmarshal(text, &reply) != nil {
		return &scrape.Reading{}, scrape.JSONRefusal(nil, from)
	}
	root, category := discourseRoot(scrape.AddressOf(from))
	page := &scrape.Reading{
		Page: scrape.Page{Engine: profile.Discourse, IsSection: true, Title: category, Number: pageAsked(scrape.AddressOf(from), "page")},
	}
	page.SetLocation(profile.Location{Root: root, ID: path.Base(category), Slug: category, First: &profile.URLForm{
		Template: "c/{slug}",
	}, Paged: &profile.URLForm{Template: "c/{slug}?page={page}"}})
	if reply.List.More != "" {
		page.Count = page.Number + 1
	}
	page.SetNeighbours()
	for _, t := range reply.List.Topics {
		id := strconv.Itoa(t.ID)
		page.Topics = append(page.Topics, scrape.Topic{
			ID: id, URL: root + "t/" + id, Title: t.Title, LastTime: t.Last.UTC(),
			Replies: t.Posts - 1, Locked: t.Closed || t.Archived, Pinned: t.Pinned,
		})
	}
	return page, nil
}

// pageAsked returns the page number in a parameter, from 1.
func pageAsked(u *url.URL, parameter string) int {
	return cmp.Or(scrape.PageNumber(u.Query().Get(parameter)), 1)
}
