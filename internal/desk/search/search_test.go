package search

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/testkit/storagetest"
	"arbiter/storage"
)

func write(tb testing.TB, store *storage.Store, work func(*storage.Tx) error) {
	tb.Helper()
	if err := store.Write(tb.Context(), work); err != nil {
		tb.Fatal(err)
	}
}

// twoEpisodes returns a campaign in which account 1, "ivan", plays Иван.
func twoEpisodes(tb testing.TB) *storage.Store {
	store := storagetest.Open(tb)
	write(tb, store, func(tx *storage.Tx) error {
		sheets := game.Cast{Actors: []game.Actor{{Name: "Иван", Players: []string{"ivan"}}}}
		return errors.Join(
			tx.SaveCampaign(&storage.Campaign{Name: "Застава", Sheets: sheets}),
			tx.AddEpisode(&storage.Episode{Campaign: 1, URL: "1"}), tx.AddEpisode(&storage.Episode{Campaign: 1, URL: "2"}),
			tx.BindAccount("", "ivan", "1"), tx.BindAccount("", "mira", "2"))
	})
	return store
}

func newPost(episode int64, id int, authorID, text string) *storage.Post {
	body := post.Node{Kind: post.Root, Children: []post.Node{{Text: text}}}
	return &storage.Post{Episode: episode, Position: int64(id), Post: post.Post{ID: strconv.Itoa(id), AuthorID: authorID, Body: body}}
}

func library(t testing.TB) *storage.Store {
	store := twoEpisodes(t)
	write(t, store, func(tx *storage.Tx) error {
		return errors.Join(tx.SavePosts(
			newPost(1, 1, "1", "Иван поднял меч-кладенец и пошёл к старому мосту."),
			newPost(1, 2, "2", "Она протянула Ивану фляжку. У огня было тепло, мост был старый."),
			newPost(2, 3, "1", "ЁЖИК смотрел на огонь. Шас’Ла атакует."),
			newPost(2, 4, "2", "The riders crossed two bridges, AND NOT one fell."),
			newPost(2, 5, "2", "Удалённый мост."),
			newPost(2, 6, "2", "Черновик про мост."),
		), tx.DeletePost(2, "5"), tx.SavePosts(newPost(2, 6, "2", "Чистовик.")))
	})
	return store
}

func TestWhatAQueryFinds(t *testing.T) {
	first := func(episode int64) bool { return episode == 1 }
	store := library(t)
	for request, want := range map[*Request]string{
		{Words: "МОСТ"}:                                  "2 1",
		{Words: "ежики"}:                                 "3",
		{Words: "пошел"}:                                 "1",
		{Words: "Иван"}:                                  "2 1",
		{Words: "Иваном"}:                                "2 1",
		{Words: "огонь"}:                                 "3 2",
		{Words: "огнём"}:                                 "3 2",
		{Words: "атаковать"}:                             "3",
		{Words: "шас'ла"}:                                "3",
		{Words: "bridge rider"}:                          "4",
		{Words: "старый мост"}:                           "2 1",
		{Words: "«старый мост»"}:                         "1",
		{Words: `"мост старый`}:                          "",
		{Words: "меч-кладенец"}:                          "1",
		{Words: "AND NOT"}:                               "4",
		{Words: `(мост*) ^: -`}:                          "2 1",
		{Words: `*** "" ?`}:                              "",
		{Words: "e1"}:                                    "",
		{Words: "черновик"}:                              "",
		{Words: "чистовик"}:                              "6",
		{Words: "огонь", Episode: 2}:                     "3",
		{Words: "огонь", Character: "Ивана"}:             "3",
		{Words: "огонь", Character: "mira"}:              "2",
		{Words: "огонь", Limit: 1, Sees: first}:          "2",
		{Words: "огонь", Character: "Иван", Sees: first}: "",
		{Words: "огонь", Limit: 1}:                       "3",
		{Words: "мост", Character: "Иван", Episode: 2}:   "",
	} {
		hits, err := (&Service{store}).Find(t.Context(), *request)
		if got := idsOf(hits); err != nil || got != want {
			t.Errorf("%+v found %q, %v; want %q", request, got, err, want)
		}
	}
	if _, err := (&Service{store}).Find(t.Context(), Request{Words: "мост", Character: "Никто"}); !msg.Is(err, "search.no-character") {
		t.Errorf("an unknown character: %v", err)
	}
}

func TestTheCharacterFilterGoesByWhatAPostShows(t *testing.T) {
	store := twoEpisodes(t)
	write(t, store, func(tx *storage.Tx) error {
		c, err := tx.Campaign(1)
		c.Settings.GMs, c.Sheets.Actors = []string{"#9"}, []game.Actor{
			{Name: "Иван", Kind: game.Character, Players: []string{"ivan"}}, {Name: "Ильза", Kind: game.Character, Players: []string{"ivan"}},
			{Name: "Мирра", Kind: game.Character, Players: []string{"mira"}}, {Name: "Дозор", Kind: game.Squad, Players: []string{"mira"}},
			{Name: "Часовой", Kind: game.NPC},
		}
		var posts []*storage.Post
		for i, p := range []struct{ author, mask, tag string }{
			1: {"1", "", ""}, 2: {"1", "", "[действие=Ильза]Бег[/действие]"}, 3: {"1", "Иван Грозный", ""}, 4: {"1", "Мать Ильзы", ""},
			5: {"2", "", ""}, 6: {"2", "Старый рыбак", ""}, 7: {"9", "Часовой", ""}, 8: {"9", "", ""}, 9: {"2", "Ильза", ""},
		} {
			posts = append(posts, newPost(1, i, p.author, "мост "+p.tag))
			posts[i].Body.Children = append(posts[i].Body.Children, post.Node{Kind: post.Mask, Attr: p.mask})
		}
		return errors.Join(err, tx.SaveCampaign(&c), tx.SavePosts(posts[1:]...))
	})
	for character, want := range map[string]string{
		"Иван": "3 1", "Ильзы": "2 1", "ivan": "4 3 2 1", "Мирра": "5", "Дозор": "9 6 5", "Часовой": "7", "рыбак": "6",
	} {
		hits, err := (&Service{store}).Find(t.Context(), Request{Words: "мост", Character: character})
		if got := idsOf(hits); err != nil || got != want {
			t.Errorf("%s has %q, %v; want %q", character, got, err, want)
		}
	}
}

func idsOf(hits []Hit) string {
	var ids []string
	for _, hit := range hits {
		ids = append(ids, hit.Post.ID)
	}
	return strings.Join(ids, " ")
}

func TestIrregularFormsAreFoundAndMarkedAsSpelt(t *testing.T) {
	same := [][2]string{
		{"смотрит", "смотрела"}, {"искать", "ищет"}, {"мать", "матери"}, {"заяц", "зайца"}, {"льда", "лёд"}, {"человек", "люди"},
		{"go", "went"}, {"mouse", "mice"}, {`"человек идёт искать огонь"`, `"люди шли ищут огня"`},
	}
	apart := [][2]string{
		{"льда", "леди"}, {"мать", "материя"}, {"человек", "Люда"}, {"слать", "шлем"}, {"прислать", "пришли"}, {"мыть", "мой"},
		{`"человек идёт искать огонь"`, "люди шли, а другие ищут огня"},
	}
	var texts []string
	for _, pair := range slices.Concat(same, apart) {
		texts = append(texts, pair[:]...)
	}
	finds := finder(t, texts)
	for _, pair := range same {
		if !finds(pair[0], pair[1]) || !finds(pair[1], pair[0]) {
			t.Errorf("%q do not find each other", pair)
		}
	}
	for _, pair := range apart {
		if finds(pair[0], pair[1]) {
			t.Errorf("%q finds %q", pair[0], pair[1])
		}
	}
	if got, want := fmt.Sprint(snippet("Леди и лёд", parse("льда"))), "[{Леди и  false} {лёд true} { false}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPostsThatOnlyShareAStemUseUpNoLimit(t *testing.T) {
	store := twoEpisodes(t)
	write(t, store, func(tx *storage.Tx) error {
		return tx.SavePosts(newPost(1, 1, "1", "лёд"), newPost(1, 2, "1", "леди"))
	})
	if hits, err := (&Service{store}).Find(t.Context(), Request{Words: "льда", Limit: 1}); err != nil || idsOf(hits) != "1" {
		t.Errorf("found %+v, %v", hits, err)
	}
}

func TestASnippetMarksTheWordsFound(t *testing.T) {
	filler := strings.Repeat("шаг ", 40)
	got := fmt.Sprint(snippet("Старый дом. "+filler+"У старого\nмоста. "+filler, parse(`"старый мост"`)))
	want := "[{… " + strings.Repeat("шаг ", 7) + "У  false} {старого true} {  false} {моста true} {." + strings.Repeat(" шаг", 20) + " … false}]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func FuzzNoQueryIsAnError(f *testing.F) {
	store := library(f)
	for _, seed := range []string{`"`, "a:b NEAR(c)", "мост\x00", "'", "ʼʼ", strings.Repeat("огонь-", 100)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, query string) {
		if _, err := (&Service{store}).Find(t.Context(), Request{Words: query}); err != nil {
			t.Error(err)
		}
	})
}

var benchPosts = flag.Int("posts", 20_000, "how many posts the search benchmark stores")

// word makes up the word of a rank, from syllables.
func word(rank uint64) (text string) {
	syllables := strings.Fields("ба ве ги до жу за ки ло му не по ру си то фа хо")
	for rank += 16; rank > 0; rank /= 16 {
		text += syllables[rank%16]
	}
	return text + "рд"
}

// Posts are 60 words drawn from 50,000 by Zipf's law; the commonest is in nearly every post.
func BenchmarkSearch(b *testing.B) {
	store := twoEpisodes(b)
	ranks := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.05, 2, 50_000)
	vocabulary := make([]string, 50_001)
	for rank := range vocabulary {
		vocabulary[rank] = word(uint64(rank))
	}
	vocabulary[300], vocabulary[301], vocabulary[3000], vocabulary[30_000] = "ищет", "искала", "леди", "лёд"
	for first := 0; first < *benchPosts; first += 5000 {
		posts := make([]*storage.Post, 5000)
		for i := range posts {
			text := make([]string, 60)
			for j := range text {
				text[j] = vocabulary[ranks.Uint64()]
			}
			posts[i] = newPost(int64(1+min(first, 1)), first+i, strconv.Itoa(i%20), strings.Join(text, " "))
		}
		write(b, store, func(tx *storage.Tx) error { return tx.SavePosts(posts...) })
	}
	for _, c := range []struct {
		name string
		Request
	}{
		{"common", Request{Words: word(0)}},
		{"rare", Request{Words: word(40_000)}},
		{"both", Request{Words: word(0) + " " + word(40_000)}},
		{"phrase", Request{Words: `"` + word(3) + " " + word(302) + `"`}},
		{"irregular", Request{Words: "искать"}},
		{"shared-stem", Request{Words: "льда"}},
		{"old-episode", Request{Words: word(0), Episode: 1}},
		{"character", Request{Words: word(2000), Character: "Иван"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if hits, err := (&Service{store}).Find(b.Context(), c.Request); err != nil || len(hits) == 0 {
					b.Fatalf("%d hits, %v", len(hits), err)
				}
			}
		})
	}
}
