package moderate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"arbiter/ingest"
	"arbiter/internal/desk/draft"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/words"
	"arbiter/storage"
)

// Finding is a suspected breach of conduct in a post of the open draft.
type Finding struct {
	game.Finding
	// ID stays the same for as long as the sentence does.
	ID     string
	Post   string
	Author game.Author
	// Decision is empty while the finding awaits the GM. It is Permitted or
	// Consented if a permission covers it.
	Decision storage.Measure
	// Note is the drafted request to the player, once a rewrite is asked for.
	Note string

	// hidden is set if the sentence is one that other players cannot see.
	hidden bool
}

// recalled is how many earlier posts are searched for events that a player is only retelling.
const recalled = 12

// readPosts enters the round's findings and attempts in the docket.
func (at *episodeTx) readPosts(d *Docket) error {
	review := at.review
	earlier, earlierErr := at.beforeRound()
	removed, removedErr := at.tx.RemovedPlayers(review.Episode)
	reader, err := at.readerOf(review)
	if err := errors.Join(earlierErr, removedErr, err); err != nil {
		return err
	}
	if !at.onlyCounts {
		defer at.read.Store(review.Episode.ID, reader.now)
	}
	d.Attempts = map[string][]game.Suggestion{}
	for _, step := range review.Steps {
		if step.Post == nil || !step.Post.Deleted.IsZero() || step.Post.Role != storage.Story {
			continue
		}
		if review.State.HasHandovers() {
			if step.Author.Written, err = at.tx.Written(review.Episode.ID, step.Post.ID); err != nil {
				return err
			}
		}
		passage := at.passage(step)
		passage.Earlier = earlier[max(0, len(earlier)-recalled):]
		passage.Awaited = d.Turn.early[step.Post.ID]
		inPost, err := reader.read(passage, len(step.Actions) == 0)
		if err != nil {
			return err
		}
		isRemoved := slices.ContainsFunc(removed, func(player game.Author) bool { return step.Author.Among(player.Accounts) })
		if inPost.attempts != nil && !isRemoved {
			d.Attempts[step.Post.ID] = inPost.attempts
		}
		first := len(d.Findings)
		for _, f := range inPost.findings {
			finding := Finding{
				Finding: f, ID: findingID(step.Post.ID, f), Post: step.Post.ID, Author: step.Author, hidden: isHidden(f, step.Post.Body),
			}
			finding.Decision = cmp.Or(at.decision(finding.ID), at.log.covering(f, step.Author, review.State.Cast))
			d.Findings = append(d.Findings, finding)
		}
		draftNote(d.Findings[first:], review.Campaign.Settings.Language)
		earlier = append(earlier, game.Passage{Author: step.Author, Prose: passage.Prose})
	}
	return nil
}

func (at *episodeTx) passage(step draft.Step) game.Passage {
	review := at.review
	p := game.Passage{
		Author: step.Author, Tactical: review.Episode.Settings.Pacing.Tactical,
		Prose: ingest.Prose(step.Post.Body, review.Campaign.Settings.TagNames),
	}
	if len(step.Actions) == 0 {
		p.Marked = ingest.Marked(step.Post.Body)
	}
	for _, action := range step.Actions {
		p.HasOrders = p.HasOrders || action.Kind == game.OrdersTag
		if action.Ruling != nil {
			p.Rulings = append(p.Rulings, *action.Ruling)
		}
	}
	// A held action has no ruling, and its findings must not vanish while its rewrite is awaited.
	for _, action := range step.Actions {
		if action.Rewriting && action.Held && !action.Gone {
			p.Rulings = append(p.Rulings, at.rehearse(action.Declaration)...)
		}
	}
	return p
}

func (at *episodeTx) beforeRound() ([]game.Passage, error) {
	review := at.review
	if len(review.Work.Posts) == 0 {
		return nil, nil
	}
	posts, err := at.tx.PostsBefore(review.Episode.ID, review.Work.Posts[0].Position, recalled)
	if err != nil {
		return nil, err
	}
	passages, authors := make([]game.Passage, len(posts)), draft.AuthorsIn(at.tx, review.Campaign, review.Episode)
	for i, p := range posts {
		passages[i].Prose = ingest.Prose(p.Body, review.Campaign.Settings.TagNames)
		if passages[i].Author, err = authors.Of(p.Author, p.AuthorID); err != nil {
			return nil, err
		}
	}
	return passages, nil
}

// findingID is the post's id and a digest of the sentence's words.
func findingID(postID string, f game.Finding) string {
	sentence := words.Split(f.Quote)
	if f.Code == game.OutOfTurn {
		sentence = nil // it is about the whole post
	}
	digest := sha256.Sum256([]byte(strings.Join(slices.Concat([]string{f.Code, f.About}, sentence), " ")))
	return postID + "-" + hex.EncodeToString(digest[:3])
}

func isHidden(f game.Finding, body post.Node) bool {
	if body.TextWithout(post.Hidden) == body.PlainText() {
		return false
	}
	squeeze := func(text string) string { return strings.Join(words.Split(text), "") }
	return !strings.Contains(squeeze(body.TextWithout(post.Hidden)), squeeze(f.Quote))
}

// rehearse reads a declaration on dice that are not the episode's.
func (at *episodeTx) rehearse(d game.Declaration) []game.Ruling {
	d.Correction.Dice = nil
	// Only a script of dice can make it fail.
	verdict, _ := at.review.Book.Rule(game.Round{State: at.review.State, Declarations: []game.Declaration{d}, Dice: new(dice.Table)})
	return verdict.Rulings
}
