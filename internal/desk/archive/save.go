package archive

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/wholefile"
	"arbiter/render"
)

// Save writes an archive to a file, which appears whole or not at all. The
// pictures of a Markdown book go into a folder beside it.
func (a *Archiver) Save(ctx context.Context, r Request, path string) error {
	if old, err := os.Stat(path); err == nil {
		if database, err := os.Stat(a.Store.Path()); err == nil && os.SameFile(old, database) {
			return msg.Err("archive.over-database", "path", path)
		}
	}
	beside := &folder{path: strings.TrimSuffix(path, filepath.Ext(path)) + "_files", mode: 0o644}
	if r.Edition == GM {
		beside.mode = 0o600
	}
	return WriteFile(path, beside.mode, func(out io.Writer) error { return a.write(ctx, r, out, beside) })
}

// WriteFile is wholefile.Write with an error that the GM can act on.
func WriteFile(path string, mode os.FileMode, write func(io.Writer) error) error {
	err := wholefile.Write(path, mode, write)
	if _, explained := errors.AsType[*msg.Error](err); err != nil && !explained {
		return msg.Err("archive.cannot-write", "path", path, "cause", err)
	}
	return err
}

// folder holds a Markdown book's pictures. It is made when the first one comes.
type folder struct {
	path string
	mode os.FileMode
}

func (f *folder) name() string { return filepath.Base(f.path) }

func (f *folder) save(name string, data []byte) error {
	return WriteFile(filepath.Join(f.path, name), f.mode, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

func (f *folder) copy(pictures map[string]render.Picture) error {
	for _, p := range pictures {
		data, err := os.ReadFile(p.File)
		if err == nil {
			err = f.save(p.Name, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
