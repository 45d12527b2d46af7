package watch

import (
	"cmp"
	"context"
	"slices"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/boards"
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
func (s *Service) Survey(ctx context.Context, written string) (found Survey, err error) {
	if found.Address, err = boards.CheckAddress(written); err != nil {
		return found, err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*lookLimit)
	defer cancel()
	if found.Exam, err = s.Boards.Examine(ctx, found.Address); err != nil {
		return found, err
	}
	found.Board = boards.LikelyRoot(found.Address)
	if found.Page == nil {
		return found, nil
	}
	found.Board = cmp.Or(found.Page.BoardURL, found.Board)
	// The first page shows who leads the game, and the last who plays it now.
	var first, last string
	if i := slices.IndexFunc(found.Page.Topics, func(t forum.Topic) bool { return !t.Pinned && !t.Moved }); i >= 0 {
		first = found.Page.Topics[i].URL
	} else if !found.Page.IsSection {
		if found.Page.Prev != "" {
			first = found.Page.Canonical
		}
		if found.Page.Next != "" {
			last = found.Page.Last
		}
	}
	for _, p := range slices.Concat(s.postsAt(ctx, first), found.Page.Posts, s.postsAt(ctx, last)) {
		found.add(p)
	}
	return found, nil
}

// postsAt returns a page's posts. If it cannot be read, the next sync reports why.
func (s *Service) postsAt(ctx context.Context, address string) []post.Post {
	if address == "" {
		return nil
	}
	page, err := s.Boards.Read(ctx, address)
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
	name := draft.AccountOf(p)
	if i := slices.IndexFunc(s.Accounts, func(a Account) bool { return a.Name == name }); i >= 0 {
		s.Accounts[i].Posts++
	} else if name != "" {
		s.Accounts = append(s.Accounts, Account{Name: name, Posts: 1})
	}
}
