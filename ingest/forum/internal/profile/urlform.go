package profile

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"arbiter/ingest/forum/internal/weburl"
)

// urlStyle is one way in which an engine spells its addresses, from the board's
// root. The blanks are {id}, {slug}, {page} from 1 and {offset} from 0; and where an
// address names the topic's section too, its number {section} or its folders {path}.
type urlStyle struct {
	Topic       *URLForm `toml:"topic"`
	TopicPage   *URLForm `toml:"topic_page"`
	Section     *URLForm `toml:"section"`
	SectionPage *URLForm `toml:"section_page"`
}

func (s *urlStyle) forms(section bool) (first, paged *URLForm) {
	if section {
		return s.Section, s.SectionPage
	}
	return s.Topic, s.TopicPage
}

// URLForm both builds addresses and takes them apart.
type URLForm struct {
	Template string
	// patterns match the path, then each parameter wherever it stands in the query.
	patterns func() []*regexp.Regexp
}

func newURLForm(template string) *URLForm {
	return &URLForm{template, sync.OnceValue(func() []*regexp.Regexp { return formPatterns(template) })}
}

func (f *URLForm) UnmarshalText(text []byte) error {
	*f = *newURLForm(string(text))
	return nil
}

var blankPatterns = strings.NewReplacer(
	`\{id\}\.0`, `(?P<id>\d+)(?:\.\w+)?`, // SMF also has 3.msg24 and 3.new
	`\{id\}`, `(?P<id>\d+)`, `\{slug\}`, `(?P<slug>[^/?#]*?)`, `\{page\}`, `(?P<page>\d+)`, `\{offset\}`, `(?P<offset>\d+)`,
	`\{section\}`, `(?P<within>\d+)`, `\{path\}`, `(?P<within>[^?#]+?)`,
)

func formPatterns(template string) []*regexp.Regexp {
	path, query, _ := strings.Cut(template, "?")
	if !strings.Contains(query, "=") {
		path, query = template, ""
	}
	end := `(?:[?&;]|$)`
	if strings.HasSuffix(path, "/") || !strings.Contains(path, ".") {
		path, end = strings.TrimSuffix(path, "/"), `(?:[/?&]|$)`
	}
	path = blankPatterns.Replace(regexp.QuoteMeta(path))
	if path == `index\.php` {
		path = `(?:index\.php)?`
	}
	patterns := []*regexp.Regexp{regexp.MustCompile(`^(?P<root>/(?:[^?]*/)?)` + path + end)}
	for _, parameter := range strings.FieldsFunc(query, isQuerySeparator) {
		patterns = append(patterns, regexp.MustCompile(`[?&;]`+blankPatterns.Replace(regexp.QuoteMeta(parameter))+`(?:[&;]|$)`))
	}
	return patterns
}

func isQuerySeparator(r rune) bool { return r == '&' || r == ';' }

// Location is a topic or section, and perhaps one of its pages, as an address names it.
type Location struct {
	Root, ID, Slug string
	Page, Offset   int
	// within is the section, as the topic's address spells it.
	within string
	// First and Paged are the forms that the address is written in.
	First, Paged *URLForm
}

func (f *URLForm) Match(u *url.URL) (at Location, ok bool) {
	if f == nil {
		return Location{}, false
	}
	target, patterns := u.RequestURI(), f.patterns()
	// Parameters rule out most addresses sooner than the path does.
	for i := len(patterns) - 1; i >= 0; i-- {
		found := patterns[i].FindStringSubmatch(target)
		if found == nil {
			return Location{}, false
		}
		for group, name := range patterns[i].SubexpNames() {
			value := found[group]
			switch name {
			case "root":
				at.Root = weburl.Origin(u) + value
			case "id":
				at.ID = value
			case "slug":
				at.Slug = value
			case "within":
				at.within = value
			case "page":
				at.Page, _ = strconv.Atoi(value)
			case "offset":
				at.Offset, _ = strconv.Atoi(value)
			}
		}
	}
	return at, true
}

func (f *URLForm) Build(at Location) string {
	return at.Root + strings.NewReplacer(
		"{id}", at.ID, "{slug}", at.Slug, "{page}", strconv.Itoa(at.Page), "{offset}", strconv.Itoa(at.Offset),
		"{section}", at.within, "{path}", at.within,
	).Replace(f.Template)
}

// Locate finds which topic, or which section, an address names.
func (p *Profile) Locate(u *url.URL, section bool) (Location, bool) {
	if u == nil {
		return Location{}, false
	}
	for _, wantPaged := range []bool{true, false} {
		for _, style := range p.URLs {
			first, paged := style.forms(section)
			form := first
			if wantPaged {
				form = paged
			}
			if at, ok := form.Match(u); ok {
				at.First, at.Paged = first, paged
				return at, true
			}
		}
	}
	return Location{}, false
}

// PlainLocation names a topic or section in the engine's first style, which works on every board.
func (p *Profile) PlainLocation(root, id string, section bool) Location {
	first, paged := p.URLs[0].forms(section)
	return Location{Root: root, ID: id, First: first, Paged: paged}
}

// Permalink returns the permalink of a post, given its topic's canonical address.
func Permalink(engine, topic, postID string) string {
	return fillURL(engine, topic, postID, func(p *Profile) string { return p.PostURL })
}

// ReplyURL returns where a person finds the reply form, given the topic's canonical address.
func ReplyURL(engine, topic string) string {
	return fillURL(engine, topic, "", func(p *Profile) string { return p.ReplyURL })
}

// fillURL falls back on the topic itself, which is always somewhere to send a reader.
func fillURL(engine, topic, postID string, templateOf func(*Profile) string) string {
	p := Of(engine)
	u, err := url.Parse(topic)
	if p == nil || err != nil || templateOf(p) == "" {
		return topic
	}
	template := strings.ReplaceAll(templateOf(p), "{post}", url.QueryEscape(postID))
	if rest, ok := strings.CutPrefix(template, "{topic}"); ok {
		if u.RawQuery != "" {
			rest = strings.Replace(rest, "?", "&", 1)
		}
		return topic + rest
	}
	at, ok := p.Locate(u, false)
	if !ok {
		return topic
	}
	return (&URLForm{Template: template}).Build(at)
}
