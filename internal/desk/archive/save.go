package archive

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"arbiter/internal/msg"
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

// WriteFile replaces the file at path only once write has succeeded.
func WriteFile(path string, mode os.FileMode, write func(io.Writer) error) error {
	err := replaceFile(path, mode, write)
	if _, explained := errors.AsType[*msg.Error](err); err != nil && !explained {
		return msg.Err("archive.cannot-write", "path", path, "cause", err)
	}
	return err
}

func replaceFile(path string, mode os.FileMode, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		// A device or a pipe is written to, never replaced.
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(device), device.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".arbiter-*.partial")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }() // gone already after the rename
	if err = write(partial); err == nil {
		err = partial.Sync()
	}
	_ = partial.Chmod(mode) // some disks have no permissions to set
	if err := errors.Join(err, partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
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
