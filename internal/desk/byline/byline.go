// Package byline tells for which character a post is written. Books, the chronology and search all go by it.
package byline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"arbiter/ingest"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/words"
	"arbiter/storage"
)

// Voice is an account that writes in an episode.
type Voice struct {
	Name string
	GM   bool
	// Actors are all that it plays, and Characters those of them that a post can be headed with.
	Actors, Characters []string

	characters *words.Index[string]
	// wearable are those whom its mask may stand for.
	wearable []game.Actor
	masks    map[string]string
	tagNames game.TagNames
	author   game.Author
	cast     game.Cast
}

// Voices are those of one episode, within one transaction.
type Voices struct {
	tx       *storage.Tx
	episode  int64
	authors  *draft.Authors
	cast     game.Cast
	tagNames game.TagNames
	known    map[storage.Account]*Voice
}

// In returns the voices of an episode with this cast.
func In(tx *storage.Tx, c storage.Campaign, e storage.Episode, cast game.Cast) *Voices {
	return &Voices{tx, e.ID, draft.AuthorsIn(tx, c, e), cast, c.Settings.TagNames, map[storage.Account]*Voice{}}
}

// Of returns the voice of the account with this name and forum id. It has every actor whom the account played at any of its posts.
func (all *Voices) Of(name, id string) (*Voice, error) {
	account := storage.Account{Name: name, AuthorID: id}
	if v := all.known[account]; v != nil {
		return v, nil
	}
	author, err := all.authors.Of(name, id)
	times := []time.Time{{}}
	if err == nil && all.cast.HasHandovers() {
		times, err = all.tx.WrittenBy(all.episode, id)
	}
	all.known[account] = newVoice(author, all.cast, all.tagNames, times)
	return all.known[account], err
}

// At returns the voice for one post, which has the actors that the account played when it was written.
func (v *Voice) At(written time.Time) *Voice {
	if written.IsZero() || !v.cast.HasHandovers() {
		return v
	}
	return newVoice(v.author, v.cast, v.tagNames, []time.Time{written})
}

func newVoice(author game.Author, cast game.Cast, tagNames game.TagNames, times []time.Time) *Voice {
	v := &Voice{
		Name: cmp.Or(strings.TrimSpace(author.Name), "—"), GM: author.GM,
		masks: map[string]string{}, tagNames: tagNames, author: author, cast: cast,
	}
	var own game.Cast
	for _, a := range cast.Actors {
		played := slices.ContainsFunc(times, func(written time.Time) bool {
			author.Written = written
			return a.PlayedBy(author)
		})
		if author.GM || played {
			v.wearable = append(v.wearable, a)
		}
		if !played {
			continue
		}
		v.Actors = append(v.Actors, a.Name)
		if a.Kind == game.Character {
			v.Characters, own.Actors = append(v.Characters, a.Name), append(own.Actors, a)
		}
	}
	v.characters = roster.Names(own)
	return v
}

// Heading heads a post in a book, given the names that it acts under. A mask is shown as it is written.
func (v *Voice) Heading(body post.Node, acting []string) string {
	if v.GM {
		return cmp.Or(maskOf(body), v.Name)
	}
	return cmp.Or(maskOf(body), strings.Join(v.among(acting), ", "), v.Name)
}

// Shown lists those for whom a post shows itself to be written: by its mask, the account's
// only character, or its tags. A mask that stands for no sheet is given as it is written.
func (v *Voice) Shown(body post.Node) []string {
	if mask := maskOf(body); mask != "" {
		if v.masks[mask] == "" {
			v.masks[mask] = v.behind(mask)
		}
		return []string{v.masks[mask]}
	}
	var acting []string
	if len(v.Characters) > 1 {
		for _, tag := range ingest.Tags(body, v.tagNames) {
			acting = append(acting, tag.Actor)
		}
	}
	return v.among(acting)
}

// among returns the account's only character, or else those of its characters that are named.
func (v *Voice) among(acting []string) (names []string) {
	if len(v.Characters) == 1 {
		return v.Characters
	}
	for _, written := range acting {
		if found := v.characters.Find(written); len(found) == 1 && !slices.Contains(names, found[0]) {
			names = append(names, found[0])
		}
	}
	return names
}

func maskOf(body post.Node) (mask string) {
	body.Without(post.Quote).Each(post.Mask, func(n post.Node) { mask = cmp.Or(mask, strings.TrimSpace(n.Attr)) })
	return mask
}

// behind returns the one actor whom a mask names, in part or with more: «Ильза Штерн» may be Ильза, but «мать Ильзы» is not.
func (v *Voice) behind(mask string) string {
	found := roster.Names(game.Cast{Actors: v.wearable}).Find(mask)
	if found == nil {
		for _, a := range v.wearable {
			if slices.ContainsFunc(a.Names(), func(name string) bool { return Spells(mask, name) }) {
				found = append(found, a.Name)
			}
		}
	}
	if len(found) == 1 {
		return found[0]
	}
	return mask
}

// Spells reports whether a mask has each word of a name, uninflected.
func Spells(mask, name string) bool {
	inMask, inName := words.Split(mask), words.Split(name)
	return len(inName) > 0 && !slices.ContainsFunc(inName, func(word string) bool { return !slices.Contains(inMask, word) })
}
