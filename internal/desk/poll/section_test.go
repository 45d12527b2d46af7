package poll

import (
	"errors"
	"testing"

	"arbiter/ingest"
	"arbiter/internal/demo/localforum"
	"arbiter/storage"
)

func TestASectionWatchedAsATopicBecomesOne(t *testing.T) {
	r := newRig(t, 3)
	r.Poller = watching(t, r.url+localforum.SectionPath)
	if _, err := r.try(Options{}); !errors.Is(err, ingest.ErrSection) {
		t.Fatal(err)
	}
	sections := get(t, r.Store, (*storage.Tx).Sections)
	if len(sections) != 1 {
		t.Fatalf("sections: %+v", sections)
	}
	made, err := r.Section(t.Context(), sections[0])
	episodes := get(t, r.Store, func(tx *storage.Tx) ([]storage.Episode, error) { return tx.Episodes(0) })
	if err != nil || made != 1 || len(episodes) != 1 || episodes[0].URL != r.url+localforum.TopicPath(1) {
		t.Errorf("%v, %d made: %+v", err, made, episodes)
	}
}
