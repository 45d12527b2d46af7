package guess

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"arbiter/ingest/forum/internal/css"
	"arbiter/internal/idle"
)

var (
	quoteWord    = words(`*quote|quoted|quotebox|quotetop|quotemain|citation|zitat|cytat|citata`)
	notQuote     = words(`btn|button|icon|link|fa|multi|action|actions`)
	quoteHeading = idle.Regexp(
		`(?i)^(quote|цитата|zitat|citation)( ?:|$| ?\()|^(quote )?originally posted by|^сообщение от|^\S.{0,40} (wrote|said|писал\S*|написал\S*|schrieb) ?:`)
	blockWord  = slices.Concat(quoteWord, signature)
	plainStyle = idle.Regexp(`^[\w\s:;.,#%()-]+$`)
	boxes      = []atom.Atom{
		atom.Div, atom.Blockquote, atom.Table, atom.Aside, atom.Section, atom.Fieldset, atom.Dl, atom.Footer, atom.Figure,
	}
)

// blockName returns a selector for the elements that are like one inside a post, or "" for mere text.
func blockName(e *element) string {
	isBox := slices.Contains(boxes, e.DataAtom) || e.DataAtom == 0
	if e.letters == 0 || e.DataAtom == atom.A || len(e.names) == 0 || !isBox && e.attr("class") == "" {
		return ""
	}
	best := e.names[0]
	for _, name := range e.names {
		if !strings.Contains(name, " > ") && !strings.Contains(name, "#") && sureness(name, blockWord) > sureness(best, blockWord) {
			best = name
		}
	}
	switch style := e.attr("style"); {
	case best != e.Data || e.DataAtom == atom.Blockquote || e.DataAtom == 0:
		return best
	case plainStyle().MatchString(style) && !strings.ContainsAny(style, "\r\n"):
		return best + `[style="` + style + `"]`
	case isBox:
		return best + ":not([class]):not([style])"
	}
	return ""
}

// quotesAndSignatures returns selectors for those that the posts' texts hold.
func (p *Page) quotesAndSignatures(r reading) (quote, sign string) {
	var quotes, signs []string
	for _, body := range r.body.found {
		if body == nil {
			continue
		}
		for at := body.at + 1; at < body.end; at++ {
			e := p.elements[at]
			name := blockName(e)
			if e.DataAtom == atom.Blockquote {
				name = e.Data // those with other classes are quotes too
			}
			switch {
			case name == "":
				continue
			case signature.in(spaced(name)):
				signs = append(signs, name)
			case p.isQuote(e, name):
				quotes = append(quotes, name)
			default:
				continue
			}
			at = e.end - 1
		}
	}
	if signs == nil {
		signs = p.repeatedClosings(r)
	}
	slices.Sort(quotes)
	slices.Sort(signs)
	return Either(slices.Compact(quotes)), Either(slices.Compact(signs))
}

func (p *Page) isQuote(e *element, name string) bool {
	if e.DataAtom == atom.Blockquote || quoteWord.in(spaced(name)) && !notQuote.in(e.label) && !action().MatchString(e.line) {
		return true
	}
	// A box with no telling name is known by its heading, unless it is only the wrapper of a whole post or of a named quote.
	inside := p.inside(e)
	isNamed := func(inner *element) bool {
		return inner.DataAtom == atom.Blockquote || quoteWord.in(inner.label)
	}
	if !slices.Contains(boxes, e.DataAtom) || strings.Contains(name, ":not(") || slices.ContainsFunc(inside, isNamed) {
		return false
	}
	i := slices.IndexFunc(inside, func(inner *element) bool { return inner.line != "" && inner.letters < e.letters })
	return i >= 0 && quoteHeading().MatchString(inside[i].line) && strings.HasPrefix(css.Line(e.Node), inside[i].line)
}

// Block is a piece of a post's text that the theme sets apart.
type Block struct {
	Node *html.Node
	// Selector finds it and those like it.
	Selector string
}

// Blocks lists one of each kind of block in a post's text. It does not look inside those that are closed.
func (p *Page) Blocks(body *html.Node, closed func(*html.Node) bool) (blocks []Block) {
	outer := p.byNode[body]
	if outer == nil {
		return nil
	}
	for at := outer.at + 1; at < outer.end; at++ {
		e := p.elements[at]
		name := blockName(e)
		if name != "" && !slices.ContainsFunc(blocks, func(b Block) bool { return b.Selector == name }) {
			blocks = append(blocks, Block{e.Node, name})
		}
		if closed(e.Node) {
			at = e.end - 1
		}
	}
	return blocks
}

// Others returns further selectors for the authors and the texts of the given posts, the likeliest first.
func (p *Page) Others(nodes []*html.Node) (authors, bodies []map[string]string) {
	posts := p.elementsOf(nodes)
	names := p.authorsOf(posts)
	if len(names) == 0 {
		return nil, nil
	}
	for _, author := range names {
		authors = append(authors, map[string]string{"author": author.name, "author_id": author.accounts()})
	}
	for _, body := range p.bodiesOf(posts, names[0].found) {
		bodies = append(bodies, map[string]string{"body": body.name})
	}
	return authors, bodies
}
