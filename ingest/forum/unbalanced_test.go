package forum

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/msg"
)

// olderSamples are the engines whose page is not called ENGINE-topic.html.
var olderSamples = map[string]string{
	"phpbb": "phpbb-old-friendly", "mybb": "mybb-named", "punbb": "punbb-flux", "smf": "smf-old", profile.Custom: "homemade",
}

// blankTopic is an engine's sample page with four posts whose bodies are to be filled in.
type blankTopic struct {
	page string
	from Source
	// forged is a whole post of another author, with an earlier id.
	forged string
}

const blankPosts = 4

func blankOf(t *testing.T, engine string) blankTopic {
	t.Helper()
	name, ok := olderSamples[engine]
	if !ok {
		name = engine + "-topic"
	}
	data, err := os.ReadFile("testdata/" + name + ".html")
	if err != nil {
		t.Fatalf("every HTML engine needs a sample page: %v", err)
	}
	from := Source{URL: root + "topic", Now: readAt, Board: Board{Engine: engine}}
	if engine == profile.Custom {
		from.Board.Selectors = homemadeSelectors
	}
	sample, err := Parse(data, from)
	if err != nil {
		t.Fatal(err)
	}
	d, _ := scrape.NewDocument(data, from)
	first := sample.Posts[0]
	model := d.Posts.FilterFunction(func(_ int, s *goquery.Selection) bool { return strings.Contains(outer(s), first.Author) }).First()
	body, _ := css.Within(model).Pick(d.Find["body"])
	body.SetText("BODY")
	copyOf := func(id int, words string) string {
		return strings.NewReplacer(first.ID, strconv.Itoa(id), first.Author, fmt.Sprint("Player", id), "BODY", words).Replace(outer(model))
	}
	var posts string
	for i := range blankPosts {
		posts += copyOf(710+10*i, fmt.Sprint("BODY", i)) + "\n"
	}
	forged := copyOf(700, " quoted ")
	model.BeforeNodes(&html.Node{Type: html.RawNode, Data: posts})
	d.Posts.Remove()
	return blankTopic{outer(d.Tree.Selection), from, forged}
}

func outer(s *goquery.Selection) string {
	text, _ := goquery.OuterHtml(s)
	return text
}

func (b blankTopic) read(bodies [blankPosts]string) (*Page, error) {
	page := b.page
	for i, body := range bodies {
		page = strings.Replace(page, fmt.Sprint("BODY", i), body, 1)
	}
	return Parse([]byte(page), b.from)
}

var unbalanced = []string{
	"<div>", "<div><div><div><div><div>", "<table><tr><td>", "<table>", "<td>", "<tr>", "<li>", "<ul><li>", "<span>", "<b>", "<a href='/x'>",
	"<center>", "<article>", "<section>", "<form>", "<h2>", "<dd>", "<blockquote>",
	"</div>", "</div></div>", "</div></div></div></div></div></div>", "</td>", "</td></tr></table>", "</li>", "</article>", "</span>", "</b>",
	"</blockquote>", "</body></html>", "</div><div>",
	"<!--", "<script>", "<style>", "<textarea>", "<title>", "<plaintext>", "<xmp>", "<iframe>", "<noscript>", `<a href="`,
	"<blockquote> quoted </blockquote> quoted </blockquote>", "<div><blockquote> quoted </div> quoted </blockquote>",
}

func ownWords(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestAPostCannotSwallowItsNeighbours(t *testing.T) {
	for _, engine := range profile.Names() {
		if engine == profile.Discourse || engine == profile.Makaba {
			continue // each of their posts comes as a string of its own
		}
		t.Run(engine, func(t *testing.T) {
			blank := blankOf(t, engine)
			var plain [blankPosts]string
			for i := range plain {
				plain[i] = fmt.Sprintf("first%d last%d", i, i)
			}
			want, err := blank.read(plain)
			if err != nil || len(want.Posts) != blankPosts {
				t.Fatalf("the plain page: %+v, %v", want, err)
			}
			random, read := rand.New(rand.NewPCG(15, 1)), 0
			const rounds = 150
			for range rounds {
				bodies, spoilt := plain, []string{}
				for _, i := range random.Perm(blankPosts)[:1+random.IntN(2)] {
					fault := unbalanced[random.IntN(len(unbalanced))]
					if random.IntN(6) == 0 && !strings.HasSuffix(fault, `"`) { // an open attribute would eat the forged post's first tag
						fault = []string{blank.forged, blank.forged + fault, fault + blank.forged}[random.IntN(3)]
					}
					bodies[i], spoilt = fmt.Sprintf("first%d %s last%d", i, fault, i), append(spoilt, want.Posts[i].ID)
				}
				got, err := blank.read(bodies)
				if err == nil {
					read++
					checkNeighbours(t, got, want, bodies)
					continue
				}
				namesIt := func(id string) bool { return strings.Contains(err.Error(), "Post "+id) }
				if !msg.Is(err, "forum.broken_post") || !slices.ContainsFunc(spoilt, namesIt) {
					t.Errorf("%.90q: %v", bodies, err)
				}
			}
			if read < rounds/4 {
				t.Errorf("only %d of %d pages were read", read, rounds)
			}
		})
	}
}

func checkNeighbours(t *testing.T, got, want *Page, bodies [blankPosts]string) {
	t.Helper()
	if len(got.Posts) != blankPosts || got.Next != want.Next || got.Count != want.Count || got.Locked != want.Locked {
		t.Errorf("%.90q: %d posts of page 1/%d", bodies, len(got.Posts), got.Count)
		return
	}
	for i, p := range got.Posts {
		w := want.Posts[i]
		if p.ID != w.ID || p.Author != w.Author || !p.Time.Equal(w.Time) || ownWords(p.Body.OwnText()) != ownWords(w.Body.OwnText()) {
			t.Errorf("%.90q: post %s by %s says %q", bodies, p.ID, p.Author, p.Body.OwnText())
		}
	}
}

func TestCommonSlipsNeedNoMending(t *testing.T) {
	for _, engine := range []string{"phpbb", "mybb", "punbb", "smf", profile.MybbRu} {
		blank := blankOf(t, engine)
		for _, slip := range []string{"<div>", "</div>", "<table><tr><td>", "<s>", "<blockquote>quoted</blockquote><div>", blank.forged} {
			page, err := blank.read([blankPosts]string{"one", "two " + slip + " more", "three", "four"})
			if err != nil || len(page.Posts) != blankPosts || page.Posts[2].Body.OwnText() != "three" {
				t.Errorf("%s, %.40s: got %+v, %v", engine, slip, page, err)
			}
		}
	}
}
