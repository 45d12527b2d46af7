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
	"arbiter/storage"
)

// VerifyTopics checks the dice of an episode's topics, given in order. gms, if given, are taken to write the replies.
func VerifyTopics(ctx context.Context, cfg config.Config, addresses, gms []string) (verify.Report, error) {
	open := func(address string) (verify.PageReader, error) { return boards.NewClient(cfg, address) }
	topic, err := verify.ReadTopics(ctx, open, addresses)
	return verify.Check(topic, gms), err
}

// VerifyEpisode is VerifyTopics for a watched episode. It takes only the addresses from the database, and so finds what a player would.
func VerifyEpisode(ctx context.Context, forums *boards.Service, e storage.Episode, gms []string) (verify.Report, error) {
	var topics []verify.Topic
	for _, t := range e.Topics() {
		if t.Role == storage.Talk {
			continue
		}
		client, err := forums.Client(ctx, t.URL)
		if err != nil {
			return verify.Report{}, err
		}
		topic, err := verify.ReadTopic(ctx, client, t.URL)
		if err != nil {
			return verify.Report{}, err
		}
		if t.Role == storage.Dice {
			topic = topic.WithoutWords()
		}
		topics = append(topics, topic)
	}
	return verify.Check(verify.Join(topics...), gms), nil
}

// VerifyFile checks the dice of an archive, a saved page or a reply's text.
func VerifyFile(cfg config.Config, source string, gms []string) (report verify.Report, err error) {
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

// VerifyStream is VerifyFile for a file's contents. The name is for errors.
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
