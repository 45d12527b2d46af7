package archive

import (
	"cmp"
	"context"
	"net/http"
	"path/filepath"

	"arbiter/internal/config"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Service writes the archives of one database, and imports them into it.
type Service struct {
	Store  *storage.Store
	Config *config.Config
	Drafts *draft.Service
	Boards *boards.Service
}

// With runs work with an archiver, and returns its warnings.
func (s *Service) With(ctx context.Context, work func(*Archiver) error) ([]msg.Text, error) {
	a := &Archiver{Store: s.Store, Drafts: s.Drafts}
	a.gallery.via = s.Boards.Proxy()
	a.gallery.sign = func(ctx context.Context, topic string, next http.RoundTripper) http.RoundTripper {
		client, err := s.Boards.Client(ctx, topic)
		if err != nil {
			return next // what a guest cannot have is then named in a warning
		}
		return client.Downloads(ctx, topic, next)
	}
	err := work(a)
	return a.Warnings(), cmp.Or(err, a.Close())
}

// Import adds an archive to the database, whole or not at all.
func (s *Service) Import(ctx context.Context, f *File) (imported Imported, err error) {
	err = s.Store.Write(ctx, func(tx *storage.Tx) error {
		if imported, err = f.Import(tx, s.Drafts); err != nil {
			return err
		}
		for _, b := range imported.Boards {
			if err := boards.CheckSaved(b); err != nil {
				return err
			}
		}
		return nil
	})
	return imported, err
}

// closingSet starts with the file from which the others can be made again.
var closingSet = []Request{
	{Format: JSON, Edition: GM},
	{Format: JSON, Edition: Players},
	{Format: HTML, Edition: Players},
	{Format: EPUB, Edition: Players},
}

// SaveClosed writes the archives of an episode that has ended into the config's folder.
func (s *Service) SaveClosed(ctx context.Context, episode int64) (files []string, warnings []msg.Text, err error) {
	warnings, err = s.With(ctx, func(a *Archiver) error {
		for _, r := range closingSet {
			r.Episode = episode
			name, err := a.FileName(ctx, r)
			if err != nil {
				return err
			}
			path := filepath.Join(s.Config.ArchiveDir, name)
			if err := a.Save(ctx, r, path); err != nil {
				return err
			}
			files = append(files, path)
		}
		return nil
	})
	return files, warnings, err
}
