package archive

import (
	"arbiter/internal/config"
	"arbiter/internal/desk/draft"
	"arbiter/storage"
)

// headOf is the GM's edition of all that there is one of in an episode.
func headOf(s *source) (episodeJSON, error) {
	e := s.episode
	head := episodeJSON{
		ID: e.ID, Title: e.Title, URL: e.URL, Board: e.Board, Engine: e.Engine, Created: e.Created, Closed: e.Closed, Settings: e.Settings,
		Play: playOf(e.Play), Keys: keysJSON{Revealed: e.Play.Revealed}, Map: e.Play.Map, State: s.whole, PublicState: &s.public,
	}
	for i, key := range draft.SpentKeys(e) {
		if key != "" {
			head.Keys.Spent = append(head.Keys.Spent, keyJSON{i + 1, key})
		}
	}
	if !e.Closed.IsZero() {
		head.Keys.Private, head.Keys.Orphans = draft.PrivateKey(e), e.Play.Inherited.Orphans
	}
	accounts, err := s.tx.Accounts(e.Board)
	if err != nil {
		return head, err
	}
	head.Accounts = convert(accounts, func(a storage.Account) accountJSON { return accountJSON(a) })
	if head.Posting, err = s.tx.Outlet(e.Board); err != nil {
		return head, err
	}
	if head.Topics, err = s.laterTopics(); err != nil {
		return head, err
	}
	if head.Reading, err = readingOf(s.tx, e.First()); err != nil {
		return head, err
	}
	head.Reading.Board, err = boardOf(s.tx, e.URL)
	return head, err
}

func playOf(p storage.Play) playJSON {
	play := playJSON{
		Begun: p.Begun, From: p.From, Rounds: p.Rounds, RoundBegan: p.RoundBegan,
		Declared: p.Declared, Withdrawn: p.Withdrawn, Left: p.Left, EarlierMap: p.EarlierMap, Reopened: p.Reopened,
	}
	if p.Final != nil {
		play.SheetsBefore, play.Carried = p.Final.Sheets, p.Final.Carried
	}
	return play
}

// boardOf returns the settings saved for a topic's board, or nil. Whoever imports them must give their own login.
func boardOf(tx *storage.Tx, topic string) (*storage.Board, error) {
	boards, err := tx.Boards()
	roots := config.Config{Forums: convert(boards, func(b storage.Board) config.Forum { return config.Forum{URL: b.URL} })}
	root, _ := roots.Forum(topic)
	for _, b := range boards {
		if b.URL == root.URL {
			b.Username, b.Publish = "", false
			return &b, nil
		}
	}
	return nil, err
}
