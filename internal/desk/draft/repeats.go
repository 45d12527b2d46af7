package draft

import (
	"math"
	"slices"
	"strings"

	"arbiter/ingest"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// repeatedTag is the code of the doubt about a tag that may be a quote's or a signature's.
const repeatedTag = "repeated-tag"

// Selectors returns those that an address is read by.
type Selectors func(tx *storage.Tx, address string) (map[string]string, error)

// QuotesUnknown reports whether a board's quotes may be taken for its players' own words. holdsQuote is asked
// only of MyBB.ru, where each board writes its own theme: one quote recognised there shows that the theme keeps the engine's.
func QuotesUnknown(engine string, selectors map[string]string, holdsQuote func() bool) bool {
	switch {
	case selectors["quote"] != "":
		return false
	case engine == "custom", selectors["post"] != "":
		return true
	}
	return engine == "mybb.ru" && !holdsQuote()
}

// Gist is what a tag says, in a form that a copy of it shares, however it is spaced.
func Gist(tag game.Tag) game.Reading {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	return game.Reading{Kind: tag.Kind, Actor: squeeze(tag.Actor), Text: squeeze(tag.Text)}
}

// doubtRepeats marks the tags that repeat an earlier post's, on a board whose quotes are not known.
// The mark stays with the tag, whose post was read before the GM could say what a quote looks like.
func (r *round) doubtRepeats() error {
	waiting := map[game.Reading][]*storage.Entry{}
	for i, entry := range r.draft.Work.Entries {
		if !entry.ByGM && !entry.Gone && !isRepeat(entry) {
			waiting[Gist(entry.Tag)] = append(waiting[Gist(entry.Tag)], &r.draft.Work.Entries[i])
		}
	}
	if len(waiting) == 0 {
		return nil
	}
	if unknown, err := r.quotesUnknown(); !unknown || err != nil {
		return err
	}
	return r.eachPost(r.episode.ID, func(p storage.Post) bool {
		for _, tag := range ingest.Tags(p.Body, r.campaign.Settings.TagNames) {
			for _, entry := range waiting[Gist(tag)] {
				// A player who deletes a post and writes it again quotes nobody.
				isRewritten := !p.Deleted.IsZero() && p.Author == entry.Author.Name
				if p.Position < entry.Position && !isRewritten && !isRepeat(*entry) {
					entry.Doubt = &game.Problem{Code: repeatedTag, Message: msg.T("layout.repeat", "author", p.Author, "post", p.ID)}
				}
			}
		}
		return true
	})
}

func (r *round) quotesUnknown() (unknown bool, err error) {
	var selectors map[string]string
	if r.selectors != nil {
		if selectors, err = r.selectors(r.tx, r.episode.URL); err != nil {
			return false, err
		}
	}
	unknown = QuotesUnknown(r.episode.Engine, selectors, func() (found bool) {
		found, err = r.boardHoldsQuote()
		return found
	})
	return unknown, err
}

func (r *round) boardHoldsQuote() (found bool, err error) {
	episodes, err := r.tx.Episodes(0)
	for _, e := range episodes {
		if e.Board == r.episode.Board && !found && err == nil {
			err = r.eachPost(e.ID, func(p storage.Post) bool {
				found = p.Body.Holds(post.Quote)
				return !found
			})
		}
	}
	return found, err
}

// eachPost visits a topic's posts, deleted ones too, from the newest back until visit returns false.
func (r *round) eachPost(episode int64, visit func(storage.Post) bool) error {
	const batch = 200
	for before := int64(math.MaxInt64); ; {
		page, err := r.tx.PageBefore(episode, before, batch)
		for _, p := range slices.Backward(page.Posts) {
			if !visit(p) {
				return nil
			}
		}
		if err != nil || !page.Earlier {
			return err
		}
		before = page.Posts[0].Position
	}
}

func isRepeat(e storage.Entry) bool { return e.Doubt != nil && e.Doubt.Code == repeatedTag }

// isWithheld reports a repeat that the GM has not yet taken for the player's own.
func isWithheld(e storage.Entry) bool {
	return isRepeat(e) && e.Correction.Reading == nil && !slices.Contains(e.Correction.Waived, repeatedTag)
}

// repeatProblem asks the GM about a withheld entry.
func repeatProblem(e storage.Entry) game.Problem {
	return game.Problem{Code: repeatedTag, Source: e.Source, Post: e.Post, Message: e.Doubt.Message, Private: e.Private, Waivable: true}
}
