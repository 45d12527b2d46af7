package draft

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// Edit is one thing that a GM does to an open draft.
type Edit func(*round) error

// Edit applies the edits together, or none of them, and returns the draft
// recomputed on the same dice. A draft left with nothing in it comes back with id 0.
func (s *Service) Edit(ctx context.Context, seen Seen, edits ...Edit) (storage.Draft, error) {
	return s.inDraft(ctx, seen, together(edits))
}

// EditEpisode is Edit on the episode's open draft, which it opens if need be.
func (s *Service) EditEpisode(ctx context.Context, episode int64, edits ...Edit) (storage.Draft, error) {
	return s.plan(ctx, episode, whileOpen(together(edits)))
}

// EditIn is EditEpisode within the caller's plan, which may call it once for an episode.
func (s *Service) EditIn(tx *storage.Tx, episode int64, edits ...Edit) error {
	_, err := s.change(tx, episode, whileOpen(together(edits)))
	return err
}

// Unopened refuses an edit that was meant for an empty draft, if one has been opened since.
func Unopened() Edit {
	return func(r *round) error {
		if r.draft.ID != 0 {
			return changed(r.draft)
		}
		return nil
	}
}

// NoteUnopened notes whether the episode has no draft yet.
func NoteUnopened(unopened *bool) Edit {
	return func(r *round) error {
		*unopened = r.draft.ID == 0
		return nil
	}
}

// LastDeclared returns the source of the action that a GM added last for a post, or for none.
func LastDeclared(d storage.Draft, postID string) (source string) {
	for _, entry := range d.Work.Entries {
		if entry.ByGM && entry.Post == postID {
			source = entry.Source
		}
	}
	return source
}

func together(edits []Edit) func(*round) error {
	return func(r *round) error {
		for i, edit := range edits {
			// An edit is checked against the rulings, which the one before may have changed.
			if i > 0 {
				if err := r.compute(); err != nil {
					return err
				}
			}
			if err := edit(r); err != nil {
				return err
			}
		}
		return nil
	}
}

// Declare adds an action of the GM's: for the author of one of the round's
// posts or, with no post, for an NPC or the scene, after all that is there.
func Declare(postID string, reading game.Reading, private bool) Edit {
	return func(r *round) error {
		if strings.TrimSpace(reading.Text) == "" {
			return msg.Err("draft.empty-action")
		}
		_, err := r.declare(postID, game.Tag{Reading: reading, Private: private})
		return err
	}
}

// DeclareFirst is Declare for a post that must have no action yet, so that it cannot be given two by mistake.
func DeclareFirst(postID string, reading game.Reading, private bool) Edit {
	return func(r *round) error {
		if find(r.draft.Work.Entries, func(e storage.Entry) bool { return e.Post == postID }) != nil {
			return msg.Err("draft.has-action", "post", postID)
		}
		return Declare(postID, reading, private)(r)
	}
}

func (r *round) declare(postID string, tag game.Tag) (_ *storage.Entry, err error) {
	entry := storage.Entry{ByGM: true, Declaration: game.Declaration{Tag: tag, Post: postID}}
	if postID == "" {
		if entry.Position, err = r.tx.LastPosition(r.episode.ID); err != nil {
			return nil, err
		}
	} else if p := r.post(postID); p != nil {
		entry.Position, entry.Author = p.Position, p.Author
	} else {
		return nil, msg.Err("draft.no-post", "post", postID)
	}
	entry.Source, entry.Author.GM = r.sourceFor(entry), true
	r.add(entry)
	return r.entry(entry.Source), nil
}

// sourceFor names the dice of a GM's action. Taking one back and declaring it again must not roll again.
func (r *round) sourceFor(entry storage.Entry) string {
	play, place := &r.episode.Play, placeOf(entry)
	sources := play.Withdrawn[place]
	if len(sources) == 0 {
		play.Declared++
		return "gm" + strconv.Itoa(play.Declared)
	}
	play.Withdrawn[place] = sources[1:]
	if len(sources) == 1 {
		delete(play.Withdrawn, place)
	}
	return sources[0]
}

func placeOf(entry storage.Entry) string {
	if entry.Post != "" {
		return PostPart(entry.Post)
	}
	return "actor-" + words.Key(entry.Actor)
}

// Withdraw takes back an action that the GM declared. A player's can only be cancelled.
func Withdraw(source string) Edit {
	return onEntry(source, func(r *round, entry *storage.Entry) error {
		if !entry.ByGM {
			return msg.Err("draft.not-yours", "source", source)
		}
		play, place := &r.episode.Play, placeOf(*entry)
		if play.Withdrawn == nil {
			play.Withdrawn = map[string][]string{}
		}
		play.Withdrawn[place] = append(play.Withdrawn[place], entry.Source)
		r.remove(entry.Source)
		return nil
	})
}

// Hold keeps an action for the next round, or brings it back to this one.
func Hold(source string, hold bool) Edit {
	return onEntry(source, func(r *round, entry *storage.Entry) error {
		entry.Held = hold
		if !hold || entry.Private {
			entry.HeldActor = ""
		} else if actors := r.actorsOf(*entry); actors != nil {
			entry.HeldActor = strings.Join(actors, ", ")
		} else if entry.HeldActor == "" {
			entry.HeldActor = entry.Author.Name
		}
		return nil
	})
}

func (r *round) actorsOf(entry storage.Entry) (names []string) {
	for _, action := range answersOf(r.draft).of(entry) {
		if action.Ruling != nil {
			names = append(names, action.Ruling.Who().In(r.draft.Reply.Lang))
		}
	}
	return slices.Compact(names)
}

// AcceptChanges accepts the edits and deletions that made the draft stale.
func AcceptChanges() Edit {
	return func(r *round) error {
		r.acceptChanges()
		return nil
	}
}

func (r *round) acceptChanges() {
	for i, p := range r.draft.Work.Posts {
		r.draft.Work.Posts[i].Accepted = p.Current
	}
}

// Dismiss removes a notice, by its id.
func Dismiss(id string) Edit {
	return func(r *round) error {
		if r.notice(id) == nil {
			return msg.Err("draft.no-notice", "id", id)
		}
		r.dismiss(id)
		return nil
	}
}

// KeepTurn says that the round is not a turn, so that no clock runs; or that it is.
func KeepTurn(keep bool) Edit {
	return func(r *round) error {
		r.draft.Work.KeepsTurn = keep
		return nil
	}
}

func onEntry(source string, change func(*round, *storage.Entry) error) Edit {
	return func(r *round) error {
		entry := r.entry(source)
		if entry == nil {
			return noEntry(source)
		}
		return change(r, entry)
	}
}

func noEntry(source string) error { return msg.Err("draft.no-entry", "source", source) }
