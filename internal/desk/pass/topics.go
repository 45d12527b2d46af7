package pass

import (
	"context"
	"errors"
	"slices"

	"arbiter/ingest"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// reading is what came of polling an episode's topics.
type reading struct {
	poll.News
	// failures holds why a topic was not read, by its key.
	failures map[string]error
}

func (t turn) takesDice() bool { return slices.ContainsFunc(t.More, storage.EpisodeTopic.TakesDice) }

// readTopics polls each of an episode's topics, whatever becomes of the others.
func (p *pass) readTopics(ctx context.Context, t turn) *reading {
	read := &reading{failures: map[string]error{}}
	for _, topic := range t.Topics() {
		options := poll.Options{Topic: topic.Key, Full: p.Full, OldPages: t.oldPages, OnPage: p.onPage(topic)}
		if topic.Key == "" {
			options.SkipHistory = p.DraftFirst
			if p.DraftFirst && t.mayLeap {
				options.BeginsAt = draft.BeginsAt
			}
		}
		if topic.Key == "" && !t.poll || ctx.Err() != nil {
			continue
		}
		failure := p.Shielded(topic.URL, func() error {
			news, err := p.poller.Topic(ctx, t.ID, options)
			read.Add(news)
			return err
		})
		read.failures[topic.Key] = failure
		if errors.Is(failure, ingest.ErrSection) || storage.IsFault(failure) {
			read.failures[""] = failure
			break
		}
	}
	return read
}

// laterFailures names each later topic that was not read. Their errors are their own, not the episode's.
func (r *reading) laterFailures(e storage.Episode) (failures []error) {
	for _, topic := range e.More {
		if cause := r.failures[topic.Key]; cause != nil {
			failures = append(failures, msg.Err("topics.failed", "topic", topic.Name(), "cause", cause))
		}
	}
	return failures
}
