package search

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/words"
	"arbiter/storage"
)

// finder stores each text as a post, and returns a function that tells whether a query finds a text and marks a word in it.
func finder(t *testing.T, texts []string) func(query, text string) bool {
	store := twoEpisodes(t)
	var posts []*storage.Post
	for i, text := range texts {
		posts = append(posts, newPost(1, i, "1", text))
	}
	write(t, store, func(tx *storage.Tx) error { return tx.SavePosts(posts...) })
	return func(query, text string) bool {
		hits, err := (&Service{store}).Find(t.Context(), Request{Words: query})
		if err != nil {
			t.Fatal(err)
		}
		i := slices.IndexFunc(hits, func(hit Hit) bool { return hit.Post.Body.PlainText() == text })
		if i >= 0 && !slices.ContainsFunc(hits[i].Snippet, func(p Piece) bool { return p.Found }) {
			t.Errorf("%q finds %q and marks nothing", query, text)
		}
		return i >= 0
	}
}

func TestPairsNotTunedOn(t *testing.T) {
	data, err := os.ReadFile("testdata/pairs.txt")
	if err != nil {
		t.Fatal(err)
	}
	list := regexp.MustCompile(`#.*`).ReplaceAllString(string(data), "")
	finds := finder(t, regexp.MustCompile(`\pL+`).FindAllString(list, -1))
	for _, c := range []struct {
		name        string
		joins       func(a, b string) bool
		least, most int // per cent
	}{{"search", finds, 90, 10}, {"names", words.Same, 90, 5}} {
		var forms, others int
		var missed, joined []string
		for pair := range strings.FieldsSeq(list) {
			if a, b, same := strings.Cut(pair, "="); same {
				forms++
				if !c.joins(a, b) || !c.joins(b, a) {
					missed = append(missed, pair)
				}
				continue
			}
			others++
			if a, b, _ := strings.Cut(pair, "/"); c.joins(a, b) || c.joins(b, a) {
				joined = append(joined, pair)
			}
		}
		t.Logf("%s joins %d of %d forms, and %d of %d others\nmissed: %s\njoined: %s",
			c.name, forms-len(missed), forms, len(joined), others, missed, joined)
		if 100*(forms-len(missed)) < c.least*forms || 100*len(joined) > c.most*others {
			t.Errorf("%s should join %d%% of the forms, and at most %d%% of the others", c.name, c.least, c.most)
		}
	}
}
