package desk

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/post"
)

// Survey is a first look at an address, before it is watched.
type Survey struct {
	forum.Exam
	Address string
	// Board is the forum's root: a guess, if the page could not be read.
	Board string
	// Posts are those of a topic's first and last pages, or of a section's latest topic.
	Posts    []post.Post
	Accounts []Account
}

// Account is a member who wrote some of a survey's posts.
type Account struct {
	// Name is what a sheet or a list of GMs calls the account.
	Name  string
	Posts int
}

// Survey reads enough of a topic or a section to show what Arbiter makes of it. It stores nothing.
func (d *Desk) Survey(ctx context.Context, written string) (s Survey, err error) {
	if s.Address, err = checkAddress(written); err != nil {
		return s, err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*lookLimit)
	defer cancel()
	if s.Exam, err = d.Examine(ctx, s.Address); err != nil {
		return s, err
	}
	s.Board = likelyRoot(s.Address)
	if s.Page == nil {
		return s, nil
	}
	s.Board = cmp.Or(s.Page.BoardURL, s.Board)
	// The first page shows who leads the game, and the last who plays it now.
	var first, last string
	if i := slices.IndexFunc(s.Page.Topics, func(t forum.Topic) bool { return !t.Pinned && !t.Moved }); i >= 0 {
		first = s.Page.Topics[i].URL
	} else if !s.Page.IsSection {
		if s.Page.Prev != "" {
			first = s.Page.Canonical
		}
		if s.Page.Next != "" {
			last = s.Page.Last
		}
	}
	for _, p := range slices.Concat(d.postsAt(ctx, first), s.Page.Posts, d.postsAt(ctx, last)) {
		s.add(p)
	}
	return s, nil
}

// postsAt leaves a page's failure for the sync to report.
func (d *Desk) postsAt(ctx context.Context, address string) []post.Post {
	if address == "" {
		return nil
	}
	page, err := d.Read(ctx, address)
	if err != nil {
		return nil
	}
	return page.Posts
}

func (s *Survey) add(p post.Post) {
	if slices.ContainsFunc(s.Posts, func(known post.Post) bool { return known.ID == p.ID }) {
		return
	}
	s.Posts = append(s.Posts, p)
	name := accountOf(p)
	if i := slices.IndexFunc(s.Accounts, func(a Account) bool { return a.Name == name }); i >= 0 {
		s.Accounts[i].Posts++
	} else if name != "" {
		s.Accounts = append(s.Accounts, Account{Name: name, Posts: 1})
	}
}

// accountOf is empty for a guest.
func accountOf(p post.Post) string {
	switch {
	case p.AuthorID == "", draft.IsTripcode(p.AuthorID):
		return p.AuthorID
	case strings.HasPrefix(p.Author, "#"), strings.Contains(p.Author, ","):
		return draft.IDAccount(p.AuthorID) // such a name would be read as an id, or as two names
	}
	return p.Author
}

// likelyRoot is the folder of the address's script, or else the site.
func likelyRoot(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	folder := "/"
	if before, _, scripted := strings.Cut(u.Path, ".php"); scripted {
		folder = before[:strings.LastIndex(before, "/")+1]
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: folder}).String()
}
