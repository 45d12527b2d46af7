package forum

import (
	"context"

	"arbiter/ingest/forum/internal/reply"
	"arbiter/ingest/forum/internal/weburl"
)

// TakesReplies reports whether Arbiter can post on an engine. MyBB.ru and 2ch
// guard their forms against programs, and are left to the GM.
func TakesReplies(engine string) bool { return reply.IsPossibleOn(engine) }

// PrepareReply logs in if need be and fills in a topic's reply form. It posts nothing.
func (c *Client) PrepareReply(ctx context.Context, to Destination, text string) (*Reply, error) {
	topic, err := weburl.Parse(to.Canonical)
	if err != nil {
		return nil, err
	}
	return reply.Prepare(ctx, c.accountAt(topic), to, topic, text)
}
