package inspect

import (
	"bytes"
	"context"
	"errors"
	"io"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/verify"
	"arbiter/internal/msg"
)

// Verify checks the dice of a topic at an address, or of a file: an archive, a
// saved page or a reply's text. gms, if given, are taken to write the replies.
func Verify(ctx context.Context, cfg config.Config, source string, gms []string) (report verify.Report, err error) {
	if IsAddress(source) {
		client, err := boards.NewClient(cfg, source)
		if err != nil {
			return report, err
		}
		topic, err := verify.ReadTopic(ctx, client, source)
		return verify.Check(topic, gms), err
	}
	err = archive.WithFile(source, func(f *archive.File) (err error) {
		report, err = f.Verify(gms)
		return err
	})
	if !errors.Is(err, archive.ErrNotArchive) && !msg.Is(err, "archive.cannot-read") {
		return report, err
	}
	data, from, err := SavedPage(cfg, source, "")
	if err != nil {
		return report, err
	}
	topic, err := verify.ReadFile(source, data, from)
	return verify.Check(topic, gms), err
}

// VerifyStream is Verify for a file's contents. The name is for errors.
func VerifyStream(name string, in io.Reader, gms []string) (report verify.Report, err error) {
	data, err := io.ReadAll(io.LimitReader(in, forum.MaxPageSize+1))
	if err != nil {
		return report, err
	}
	if f, err := archive.Open(name, bytes.NewReader(data), int64(len(data))); err == nil {
		return f.Verify(gms)
	} else if !errors.Is(err, archive.ErrNotArchive) {
		return report, err
	}
	topic, err := verify.ReadFile(name, data, forum.Source{})
	return verify.Check(topic, gms), err
}
