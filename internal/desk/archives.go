package desk

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

// Archive runs work with an archiver, and returns its warnings.
func (d *Desk) Archive(ctx context.Context, work func(*archive.Archiver) error) ([]msg.Text, error) {
	saved, err := d.savedBoards(ctx)
	if err != nil {
		return nil, err
	}
	a := &archive.Archiver{Store: d.Store, Drafts: d.Drafts, Zone: func(topic string) *time.Location {
		return cmp.Or(saved.at(topic, d.Config).Zone, time.UTC)
	}}
	err = work(a)
	return a.Warnings(), cmp.Or(err, a.Close())
}

// Import adds an archive to the database, whole or not at all.
func (d *Desk) Import(ctx context.Context, f *archive.File) (imported archive.Imported, err error) {
	err = d.Store.Write(ctx, func(tx *storage.Tx) error {
		if imported, err = f.Import(tx, d.Drafts); err != nil {
			return err
		}
		for _, b := range imported.Boards {
			if err := checkSaved(b); err != nil {
				return err
			}
		}
		return nil
	})
	return imported, err
}

// Closed is the result of CloseEpisode.
type Closed struct {
	// Reveal is the line with the last keys, for the GM to post.
	Reveal   string
	Files    []string
	Warnings []msg.Text
	// Unarchived is why some file could not be written. The episode is closed all the same.
	Unarchived error
}

// closingSet starts with the file from which the others can be made again.
var closingSet = []archive.Request{
	{Format: archive.JSON, Edition: archive.GM},
	{Format: archive.JSON, Edition: archive.Players},
	{Format: archive.HTML, Edition: archive.Players},
	{Format: archive.EPUB, Edition: archive.Players},
}

// CloseEpisode ends an episode, reveals its last keys, and writes its archives into the config's folder.
func (d *Desk) CloseEpisode(ctx context.Context, episode int64, closing draft.Closing) (closed Closed, err error) {
	campaign, err := storage.Get(ctx, d.Store, func(tx *storage.Tx) (storage.Campaign, error) { return tx.CampaignOf(episode) })
	if err == nil {
		err = d.Drafts.Close(ctx, episode, closing)
	}
	if err != nil {
		return closed, err
	}
	keys, err := d.Drafts.LastKeys(ctx, episode)
	if err != nil {
		return closed, err
	}
	closed.Reveal = render.Reveal(keys, campaign.Settings.Language)
	closed.Warnings, err = d.Archive(ctx, func(a *archive.Archiver) error {
		for _, r := range closingSet {
			r.Episode = episode
			name, err := a.FileName(ctx, r)
			path := filepath.Join(d.Config.ArchiveDir, name)
			if err == nil {
				err = a.Save(ctx, r, path)
			}
			if err != nil {
				return err
			}
			closed.Files = append(closed.Files, path)
		}
		return nil
	})
	if err != nil {
		closed.Unarchived = msg.Err("archive.unarchived", "id", episode, "cause", err)
	}
	return closed, nil
}
