// Package inspect looks at a page, a file or the settings, with no database: the work of read,
// verify and doctor.
package inspect

import (
	"cmp"
	"context"
	"io"
	"os"
	"strings"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/desk/boards"
	"arbiter/internal/msg"
)

// IsAddress tells a page's address from the name of a file.
func IsAddress(source string) bool { return strings.Contains(source, "://") }

// longestScroll is how many posts are shown of a topic that a browser shows as one endless page.
const longestScroll = 200

// ReadPage reads an address or a saved page, with no database. savedFrom is the latter's address, or "".
func ReadPage(ctx context.Context, cfg config.Config, source, savedFrom string) (*forum.Page, error) {
	if !IsAddress(source) {
		data, from, err := SavedPage(cfg, source, savedFrom)
		if err != nil {
			return nil, err
		}
		return forum.Parse(data, from)
	}
	client, err := boards.NewClient(cfg, source)
	if err != nil {
		return nil, err
	}
	page, err := client.Read(ctx, source)
	for err == nil && page.Engine == "discourse" && !page.IsSection && page.Next != "" && len(page.Posts) < longestScroll {
		var more *forum.Page
		if more, err = client.Read(ctx, page.Next); err == nil {
			page.Posts, page.Next = append(page.Posts, more.Posts...), more.Next
		}
	}
	return page, err
}

// SavedPage opens a page saved in a file, and finds the settings to read it by.
// Its "yesterday" counts from when it was saved. The address it came from may be "".
func SavedPage(cfg config.Config, path, address string) ([]byte, forum.Source, error) {
	if err := boards.CheckConfig(cfg); err != nil {
		return nil, forum.Source{}, err
	}
	from := forum.Source{URL: cmp.Or(address, path)}
	file, err := os.Open(path)
	if err != nil {
		return nil, from, msg.Err("read.no_file", "file", path, "cause", err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		from.Now = info.ModTime()
	}
	data, err := io.ReadAll(io.LimitReader(file, forum.MaxPageSize+1))
	if err != nil {
		return nil, from, msg.Err("read.no_file", "file", path, "cause", err)
	}
	from.Board = boardOfSaved(cfg, data, from)
	return data, from, nil
}

// boardOfSaved goes by the page's address where that is known, and otherwise takes a board whose settings can read it.
func boardOfSaved(cfg config.Config, data []byte, from forum.Source) forum.Board {
	if len(cfg.Forums) == 0 {
		return forum.Board{}
	}
	plain, err := forum.Parse(data, from)
	address := from.URL
	if err == nil {
		address = cmp.Or(plain.Canonical, plain.URL)
	}
	if board := boards.Configured(cfg).At(address).Board; board.URL != "" {
		return board
	}
	for _, from.Board = range boards.Configured(cfg).All() {
		if _, failed := forum.Parse(data, from); failed == nil && (err != nil || len(cfg.Forums) == 1) {
			return from.Board
		}
	}
	return forum.Board{}
}
