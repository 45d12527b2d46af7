// Package archive makes books and JSON archives of episodes, and reads the JSON back.
package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

// Format is a kind of file, by its usual ending.
type Format string

// Formats.
const (
	Markdown Format = "md"
	HTML     Format = "html"
	EPUB     Format = "epub"
	JSON     Format = "json"
)

// Formats lists the formats, in the order in which they are offered.
func Formats() []Format { return []Format{HTML, EPUB, Markdown, JSON} }

// Request says what to archive: an episode, or failing that a whole campaign.
type Request struct {
	Episode, Campaign int64
	Format            Format
	Edition           Edition
	// NoPictures fetches nothing, and leaves each picture its link.
	NoPictures bool
}

// Check refuses a format or an edition that there is not.
func (r Request) Check() error {
	switch {
	case !slices.Contains(Formats(), r.Format):
		return msg.Err("archive.bad-format", "format", string(r.Format))
	case r.Edition != Players && r.Edition != GM && r.Edition != Story:
		return msg.Err("archive.bad-edition", "edition", string(r.Edition))
	case r.Edition == Story && r.Format == JSON:
		return msg.Err("archive.story-json")
	}
	return nil
}

// Archiver writes archives of one database. It fetches each picture once for
// all of them, and must be closed.
type Archiver struct {
	Store  *storage.Store
	Drafts *draft.Service

	gallery gallery
}

// Warnings names the pictures and attachments that could not be saved.
func (a *Archiver) Warnings() []msg.Text { return a.gallery.warnings }

// Close deletes the fetched pictures.
func (a *Archiver) Close() error { return a.gallery.close() }

// Write streams an archive, made from one moment's view of the database.
func (a *Archiver) Write(ctx context.Context, r Request, out io.Writer) error {
	return a.write(ctx, r, out, nil)
}

func (a *Archiver) write(ctx context.Context, r Request, out io.Writer, beside *folder) error {
	if err := r.Check(); err != nil {
		return err
	}
	return a.Store.Read(ctx, func(tx *storage.Tx) error {
		c, episodes, err := r.find(tx)
		if err != nil {
			return err
		}
		sources := make([]*source, len(episodes))
		for i, e := range episodes {
			if sources[i], err = newSource(tx, a.Drafts, c, e, r.Edition); err != nil {
				return err
			}
		}
		if r.Format == JSON {
			rules, err := a.Drafts.Rulebook(c.Rules)
			if err != nil {
				return err
			}
			return writeJSON(out, c, rules, sources)
		}
		r.NoPictures = r.NoPictures || r.Format == Markdown && beside == nil
		book, err := a.book(ctx, r, inStoryOrder(sources, func(s *source) string { return s.episode.Settings.StoryDate }))
		switch {
		case err != nil:
			return err
		case r.Format == HTML:
			return book.WriteHTML(out)
		case r.Format == EPUB:
			return book.WriteEPUB(out)
		case beside == nil:
			return book.WriteMarkdown(out, nil)
		}
		return errors.Join(beside.copy(book.Pictures), book.WriteMarkdown(out, &render.Folder{Name: beside.name(), Save: beside.save}))
	})
}

func (r Request) find(tx *storage.Tx) (c storage.Campaign, episodes []storage.Episode, err error) {
	if r.Episode != 0 {
		e, err := tx.Episode(r.Episode)
		if err != nil {
			return c, nil, err
		}
		c, err = tx.Campaign(e.Campaign)
		return c, []storage.Episode{e}, err
	}
	if c, err = tx.Campaign(r.Campaign); err != nil {
		return c, nil, err
	}
	if episodes, err = episodesFor(tx, c.ID, r.Edition); err == nil && len(episodes) == 0 {
		err = msg.Err("archive.no-episodes", "campaign", c.Name)
	}
	return c, episodes, err
}

// episodesFor leaves out of a campaign, for players, the episodes that the GM keeps from them.
func episodesFor(tx *storage.Tx, campaign int64, edition Edition) ([]storage.Episode, error) {
	episodes, err := tx.Episodes(campaign)
	return slices.DeleteFunc(episodes, func(e storage.Episode) bool { return e.Settings.Unlisted && edition != GM }), err
}

func (a *Archiver) book(ctx context.Context, r Request, sources []*source) (render.Book, error) {
	first := sources[0]
	c, lang := first.campaign, first.lang()
	book := render.Book{ID: fmt.Sprint(c.Name, r.Edition), Title: c.Name, Lang: lang, Modified: first.tx.Now}
	if r.Episode != 0 {
		book.ID, book.Title, book.Notes = fmt.Sprint(first.episode.URL, r.Edition), first.episode.Name(), []string{
			msg.T("archive.of-campaign", "name", c.Name).In(lang),
		}
	}
	if r.Edition != Players {
		book.Notes = append(book.Notes, msg.T("archive.edition-"+string(r.Edition)).In(lang))
	}
	rules, err := a.Drafts.Rulebook(c.Rules)
	if err != nil {
		return book, err
	}
	var wanted []wantedPicture
	for _, s := range sources {
		zone, err := a.Drafts.Zones(s.tx, s.episode)
		if err != nil {
			return book, err
		}
		v, err := newVolume(s, zone)
		if err != nil {
			return book, err
		}
		episode, err := v.bind(rules)
		if err != nil {
			return book, err
		}
		book.Episodes, book.Authors = append(book.Episodes, episode), withNew(book.Authors, v.authors()...)
		if !r.NoPictures {
			more, err := v.pictures()
			if err != nil {
				return book, err
			}
			wanted = append(wanted, more...)
		}
	}
	book.Pictures, err = a.gallery.fetch(ctx, wanted)
	// An attachment that is missing says so in its own place.
	missing := len(slices.DeleteFunc(wanted, func(w wantedPicture) bool { return w.name != "" || book.Pictures[w.address].Name != "" }))
	if missing > 0 {
		book.Notes = append(book.Notes, msg.T("archive.pictures-missing", "n", missing).In(lang))
	}
	return book, err
}

func (s *source) lang() msg.Lang { return cmp.Or(s.campaign.Settings.Language, msg.RU) }

// FileName suggests a name that any system takes, and that no other episode or edition has.
func (a *Archiver) FileName(ctx context.Context, r Request) (string, error) {
	return storage.Get(ctx, a.Store, func(tx *storage.Tx) (string, error) {
		c, episodes, err := r.find(tx)
		if err != nil {
			return "", err
		}
		name := fmt.Sprintf("c%d %s", c.ID, c.Name)
		if r.Episode != 0 {
			name = fmt.Sprintf("%03d %s", r.Episode, episodes[0].Title)
		}
		letters := []rune(strings.Join(strings.FieldsFunc(name, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		}), "-"))
		name = string(letters[:min(len(letters), 50)])
		if r.Edition != Players {
			name += "." + string(r.Edition)
		}
		return name + "." + string(r.Format), nil
	})
}
