package placing

import (
	"cmp"
	"slices"

	"arbiter/ingest"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/storage"
)

// story is an episode that a post may be meant for, with who takes part in it if the dice topic serves it.
type story struct {
	storage.Episode
	// topics are its story topics.
	topics   []storage.EpisodeTopic
	campaign storage.Campaign
	authors  *draft.Authors
	// cast holds the actors that take part, and posters the accounts of its story topics.
	cast    game.Cast
	posters []game.Author
}

// decide goes by the first clue that fits any episode. If it fits several, or one that the topic does not serve, the GM is asked.
func (t *Topic) decide(p storage.Post) (storage.Placement, error) {
	if err := t.loadStories(); err != nil {
		return 0, err
	}
	var linked, byActor, byAuthor, byCampaign []*story
	own := p.Body.Without(post.Quote)
	links := linksIn(own)
	for _, s := range t.stories {
		if slices.ContainsFunc(links, func(link string) bool { return t.leadsTo(link, s) }) {
			linked = append(linked, s)
		}
		if !t.serves(s.ID) {
			continue
		}
		author, err := s.authors.Of(p.Author, p.AuthorID)
		if err != nil {
			return 0, err
		}
		namesActor := func(tag game.Tag) bool {
			actor := cmp.Or(tag.Actor, tag.Mask)
			return actor != "" && len(roster.Names(s.cast).Find(actor)) > 0
		}
		if slices.ContainsFunc(ingest.Tags(p.Body, s.campaign.Settings.TagNames), namesActor) {
			byActor = append(byActor, s)
		}
		if slices.ContainsFunc(s.posters, func(poster game.Author) bool { return author.Among(poster.Accounts) }) {
			byAuthor = append(byAuthor, s)
		}
		if author.GM || slices.ContainsFunc(s.campaign.Sheets.Actors, func(a game.Actor) bool { return a.PlayedBy(author) }) {
			byCampaign = append(byCampaign, s)
		}
	}
	for _, fits := range [][]*story{linked, t.titledIn(own), byActor, byAuthor, byCampaign} {
		// A campaign that calls its tags otherwise would find nothing to rule.
		if len(fits) == 1 && t.serves(fits[0].ID) && len(ingest.Tags(p.Body, fits[0].campaign.Settings.TagNames)) > 0 {
			return storage.Placement(fits[0].ID), nil
		} else if len(fits) > 0 {
			break
		}
	}
	return storage.Unsure, nil
}

func (t *Topic) loadStories() error {
	if t.stories != nil {
		return nil
	}
	episodes, err := t.tx.Episodes(0)
	binned, binErr := t.tx.BinnedEpisodes()
	err = cmp.Or(err, binErr)
	held := map[string]bool{}
	for i, e := range slices.Concat(episodes, binned) {
		if e.Board != t.Board && !t.serves(e.ID) {
			continue
		}
		s := &story{Episode: e}
		for _, topic := range e.Topics() {
			// A topic that was added again, or taken over, no longer stands for its episode in the bin.
			if topic.Role == storage.Story && (i < len(episodes) || !held[topic.URL]) {
				s.topics = append(s.topics, topic)
			}
			held[topic.URL] = true
		}
		if t.serves(e.ID) {
			err = cmp.Or(err, s.loadParty(t.tx))
		}
		t.stories = append(t.stories, s)
	}
	return err
}

// loadParty finds the accounts that have written in the story, their characters, and whomever the ledger has touched.
func (s *story) loadParty(tx *storage.Tx) (err error) {
	if s.campaign, err = tx.Campaign(s.Campaign); err != nil {
		return err
	}
	s.authors = draft.AuthorsIn(tx, s.campaign, s.Episode)
	if s.posters, err = s.authors.Posters(); err != nil {
		return err
	}
	standing, err := tx.Standing(s.ID)
	for _, actor := range s.campaign.Sheets.Joined(standing.Whole).Actors {
		inLedger := slices.ContainsFunc(standing.Whole, func(e game.Effect) bool { return e.Actor == actor.Name })
		if inLedger || slices.ContainsFunc(s.posters, actor.PlayedBy) {
			s.cast.Actors = append(s.cast.Actors, actor)
		}
	}
	return err
}
