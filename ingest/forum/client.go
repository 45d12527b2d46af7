package forum

import (
	"context"
	"errors"
)

// Client reads forums politely. It is safe for concurrent use.
type Client struct{ boards []Board }

// NewClient returns a client that knows the given boards' settings. It reads other boards as a guest.
func NewClient(boards ...Board) *Client { return &Client{boards: boards} }

// Board returns the settings that apply to an address.
func (c *Client) Board(address string) Board { return Board{} }

// Read fetches and parses a page of a topic or a section.
func (c *Client) Read(ctx context.Context, address string) (*Page, error) {
	return nil, errors.ErrUnsupported
}

// Parse reads a page that is already at hand.
func Parse(data []byte, from Source) (*Page, error) { return nil, errors.ErrUnsupported }

// PageURL returns the address of the nth page, or "" if this page does not tell.
func (p *Page) PageURL(n int) string { return "" }

// PostURL returns the permalink of a post, given its topic's canonical address.
func PostURL(engine, topic, postID string) string { return topic }

// ReplyURL returns where a person finds the reply form, given the topic's canonical address.
func ReplyURL(engine, topic string) string { return topic }

// Engines lists the values of Board.Engine.
func Engines() []string {
	return []string{"phpbb", "mybb", "punbb", "smf", "mybb.ru", "xenforo", "invision", "discourse", "2ch", "custom"}
}

// CheckSelector reports what is wrong with one entry of Board.Selectors.
func CheckSelector(name, selector string) error { return nil }
