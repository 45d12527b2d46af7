package api

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"arbiter/ingest/forum/internal/digits"
	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/msg"
)

// mybbRuMostSkip is as many posts as the API is sure to skip. Asked for more, it may skip only these, send none, or refuse.
const mybbRuMostSkip = 1000

// mybbRuPosts asks the API for stretches of one topic.
type mybbRuPosts struct {
	session *fetch.Session
	root    string
	query   url.Values
	asked   *url.URL
}

func (m mybbRuPosts) get(ctx context.Context, direction string, skip, limit int) ([]mybbRuItem, scrape.Source, error) {
	query := maps.Clone(m.query)
	query["sort_dir"], query["skip"], query["limit"] = []string{direction}, []string{strconv.Itoa(skip)}, []string{strconv.Itoa(limit)}
	text, from, err := getJSON(ctx, m.session, m.root+"api.php?"+query.Encode(), m.asked, nil)
	if err != nil {
		return nil, from, err
	}
	var reply struct {
		Items []mybbRuItem `json:"response"`
	}
	if json.Unmarshal(text, &reply) != nil || reply.Items == nil {
		return nil, from, scrape.JSONRefusal(text, from)
	}
	return reply.Items, from, nil
}

// deepPage returns a page that begins past mybbRuMostSkip, counting from the topic's end if it must.
func (m mybbRuPosts) deepPage(ctx context.Context, skip int) ([]mybbRuItem, scrape.Source, error) {
	edge, from, err := m.get(ctx, "asc", mybbRuMostSkip, 1)
	if err != nil || len(edge) == 0 {
		return nil, from, err
	}
	replies := edge[0].Replies
	left := digits.Value(string(replies)) + 1 - skip
	if replies != "" && left <= 0 {
		return nil, from, nil
	}
	items, from, err := m.get(ctx, "asc", skip, mybbRuChunk)
	skipped := len(items) > 0 && items[0].ID != edge[0].ID
	if skipped || ctx.Err() != nil || errors.Is(err, scrape.ErrUnreachable) || errors.Is(err, scrape.ErrThrottled) {
		return items, from, err
	}
	later, size := max(0, left-mybbRuChunk), min(left, mybbRuChunk)
	if replies == "" || later > mybbRuMostSkip {
		return nil, from, msg.Err("poll.too-deep", "url", m.asked.String())
	}
	if items, from, err = m.get(ctx, "desc", later, size); err != nil {
		return nil, from, err
	}
	if len(items) != size || items[0].Replies != replies { // the end has moved meanwhile
		return nil, from, msg.Err("poll.unsteady", "url", m.asked.String())
	}
	slices.Reverse(items)
	return items, from, nil
}
