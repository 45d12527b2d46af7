package doctor

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"arbiter/ingest/forum/internal/api"
	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/guess"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// Layout is a page as some selectors read it, with the other readings that the GM may choose.
type Layout struct {
	Selectors map[string]string
	Posts     []LaidPost
	// Engine and BoardURL are the page's.
	Engine, BoardURL string
	// Err is why there are no posts.
	Err error
	// Doubts say why a reading that no profile vouches for may be wrong.
	Doubts []msg.Text
	// Splits are ways to part the page into posts; Authors and Bodies are what else in these posts could be those.
	Splits, Authors, Bodies []Option
}

// LaidPost is a post with the blocks that its theme sets apart.
type LaidPost struct {
	post.Post
	Blocks []Block
}

// Block is a piece of a post, with the roles that it may be given.
type Block struct {
	Text string
	// Role is "quote", "signature" or "plain". Options are the others.
	Role    string
	Options []Option
}

// Option is one reading.
type Option struct {
	// Sample shows what it reads. For a block it is the role.
	Sample string
	Count  int
	Chosen bool
	// Selectors are all the board's, as they would then be.
	Selectors map[string]string
}

// trial reads one page by one set of selectors after another.
type trial struct {
	served []byte
	from   scrape.Source
}

func (t trial) with(selectors map[string]string) scrape.Source {
	t.from.Board.Selectors = selectors
	return t.from
}

func (t trial) read(selectors map[string]string) (*scrape.Reading, error) {
	page, err := api.Parse(t.served, t.with(selectors))
	if err == nil && len(page.Posts) == 0 {
		err = msg.Err("layout.not-a-topic")
	}
	return page, err
}

// guessed are the selectors that a guess speaks for. The board's others outlast it.
var guessed = []string{"post", "post_id", "author", "author_id", "body", "time"}

// guesses lists the likely readings of the page, on top of the given selectors.
func (t trial) guesses(base map[string]string) (all []map[string]string) {
	tree, err := css.ParseHTML(t.served)
	if err != nil {
		return nil
	}
	base = maps.Clone(base)
	maps.DeleteFunc(base, func(name, _ string) bool { return slices.Contains(guessed, name) })
	for _, reading := range guess.Measure(tree.Get(0)).Readings(t.from.Now) {
		all = append(all, changed(reading, base))
	}
	return all
}

// bestGuess returns the likeliest selectors that do read the page, or nil.
func (t trial) bestGuess() (map[string]string, *scrape.Reading) {
	for _, selectors := range t.guesses(t.from.Board.Selectors) {
		if page, err := t.read(selectors); err == nil {
			return selectors, page
		}
	}
	return nil, nil
}

// doubts says what is weak in the page as the selectors read it.
func (t trial) doubts(selectors map[string]string, page *scrape.Reading) (all []msg.Text) {
	author := page.Posts[0].Author
	if !slices.ContainsFunc(page.Posts, func(p post.Post) bool { return p.Author != author }) {
		all = append(all, msg.T("doctor.one_author", "author", author))
	}
	d, err := scrape.NewDocument(t.served, t.with(selectors))
	if err != nil {
		return all
	}
	found := guess.Measure(d.Tree.Get(0)).DoubtsAbout(d.Posts.Nodes)
	if found.Unbacked {
		all = append(all, msg.T("weak-guess.unbacked"))
	}
	if found.Crowded {
		all = append(all, msg.T("weak-guess.crowded"))
	}
	if found.Leftover != "" {
		all = append(all, msg.T("weak-guess.leftover", "text", bothEnds(found.Leftover)))
	}
	return all
}

// changed returns the selectors with others in their place. An empty one is removed.
func changed(selectors, changes map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, selectors)
	maps.Copy(all, changes)
	maps.DeleteFunc(all, func(_, selector string) bool { return selector == "" })
	return all
}

// Layout reads the examined page by the selectors, in place of the board's own.
func (e Exam) Layout(selectors map[string]string) Layout {
	l, t := Layout{Selectors: selectors}, trial{e.served, e.from}
	if !e.HasPage() {
		l.Err = e.failure
		return l
	}
	page, err := t.read(selectors)
	l.Engine, l.BoardURL, l.Err = page.Engine, page.BoardURL, err
	if err == nil {
		for _, p := range page.Posts {
			l.Posts = append(l.Posts, LaidPost{Post: p})
		}
		if page.Engine == profile.Custom || selectors["post"] != "" {
			l.Doubts = t.doubts(selectors, page)
		}
	}
	if scrape.IsJSON(e.served) {
		return l
	}
	l.Splits = t.options(selectors, t.guesses(selectors), func(p post.Post) string { return p.Author })
	d, err := scrape.NewDocument(e.served, t.with(selectors))
	if l.Err != nil || err != nil {
		return l
	}
	measured := guess.Measure(d.Tree.Get(0))
	authors, bodies := measured.Others(d.Posts.Nodes)
	for _, changes := range [][]map[string]string{authors, bodies} {
		for i := range changes {
			changes[i] = changed(selectors, changes[i])
		}
	}
	l.Authors = t.options(selectors, authors, func(p post.Post) string { return p.Author })
	l.Bodies = t.options(selectors, bodies, func(p post.Post) string { return p.Body.PlainText() })
	l.findBlocks(d, measured)
	return l
}

// options tries the present selectors and the others, and keeps those that show the GM something different.
func (t trial) options(present map[string]string, others []map[string]string, shown func(post.Post) string) (options []Option) {
	const most, sampled = 5, 3
	seen := map[string]bool{}
	for i, selectors := range slices.Concat([]map[string]string{present}, others) {
		if len(options) == most {
			break
		}
		page, err := t.read(selectors)
		if err != nil {
			continue
		}
		var all, sample []string
		for _, p := range page.Posts {
			all = append(all, shown(p))
		}
		for _, text := range all[:min(sampled, len(all))] {
			sample = append(sample, bothEnds(text))
		}
		if key := strings.Join(all, "\x00"); !seen[key] {
			seen[key] = true
			options = append(options, Option{Sample: strings.Join(sample, " · "), Count: len(all), Chosen: i == 0, Selectors: selectors})
		}
	}
	return options
}

// bothEnds shortens a text in the middle, since two readings of a post differ at its edges.
func bothEnds(text string) string {
	const end = 30
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) <= 2*end {
		return string(letters)
	}
	return string(letters[:end]) + " … " + string(letters[len(letters)-end:])
}

// roles are what the GM may call a block, by the names of their selectors.
var roles = []string{"quote", "signature", "plain"}

func (l *Layout) findBlocks(d *scrape.Document, measured *guess.Page) {
	roleOf := func(n *html.Node) string {
		switch kind := d.RoleOf(n); {
		case d.Find["signature"].Matches(n):
			return "signature"
		case kind == post.Quote, kind == post.Text && n.DataAtom == atom.Blockquote:
			return "quote"
		case kind == post.Text, kind == post.Wrapper:
			return "plain"
		}
		return "" // a spoiler, code or the like, which the engine knows
	}
	next := 0
	for _, element := range d.Posts.EachIter() {
		head, _ := css.ScopeOf(element, d.Find["body"])
		body, hasBody := head.Pick(d.Find["body"])
		if !hasBody || next == len(l.Posts) {
			continue
		}
		id := scrape.IDIn(head.Value(d.Find["post_id"], nil))
		if id != l.Posts[next].ID && !strings.HasSuffix(l.Selectors["post_id"], guess.ByWords) {
			continue
		}
		for _, b := range measured.Blocks(body.Get(0), func(n *html.Node) bool { return roleOf(n) != "plain" }) {
			if role := roleOf(b.Node); role != "" {
				l.Posts[next].Blocks = append(l.Posts[next].Blocks, Block{bothEnds(css.Line(b.Node)), role, l.rolesFor(b, role)})
			}
		}
		next++
	}
}

// rolesFor lists what a block may be called, given what it is now.
func (l *Layout) rolesFor(b guess.Block, present string) (options []Option) {
	without := map[string]string{}
	for _, role := range roles {
		without[role] = guess.Either(slices.DeleteFunc(guess.Choices(l.Selectors[role]), func(choice string) bool {
			compiled, err := css.Compile(choice)
			return err == nil && compiled.Matches(b.Node)
		}))
	}
	// The engine's own signatures are dropped whatever is set.
	isFixed := present == "signature" && without["signature"] == guess.Either(guess.Choices(l.Selectors["signature"]))
	for _, role := range roles {
		changes := maps.Clone(without)
		changes[role] = guess.Either(append(guess.Choices(without[role]), b.Selector))
		if role != present && !isFixed {
			options = append(options, Option{Sample: role, Selectors: changed(l.Selectors, changes)})
		}
	}
	return options
}
