package forum

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// urlStyle is one way in which an engine spells its addresses, from the board's
// root. The blanks are {id}, {slug}, {page} from 1 and {offset} from 0.
type urlStyle struct {
	Topic       *urlForm `toml:"topic"`
	TopicPage   *urlForm `toml:"topic_page"`
	Section     *urlForm `toml:"section"`
	SectionPage *urlForm `toml:"section_page"`
}

func (s *urlStyle) forms(section bool) (first, paged *urlForm) {
	if section {
		return s.Section, s.SectionPage
	}
	return s.Topic, s.TopicPage
}

// urlForm both builds addresses and takes them apart.
type urlForm struct {
	template string
	// patterns match the path, then each parameter wherever it stands in the query.
	patterns func() []*regexp.Regexp
}

func newURLForm(template string) *urlForm {
	return &urlForm{template, sync.OnceValue(func() []*regexp.Regexp { return formPatterns(template) })}
}

func (f *urlForm) UnmarshalText(text []byte) error {
	*f = *newURLForm(string(text))
	return nil
}

var blankPatterns = strings.NewReplacer(
	`\{id\}\.0`, `(?P<id>\d+)(?:\.\w+)?`, // SMF also has 3.msg24 and 3.new
	`\{id\}`, `(?P<id>\d+)`, `\{slug\}`, `(?P<slug>[^/?#]*?)`, `\{page\}`, `(?P<page>\d+)`, `\{offset\}`, `(?P<offset>\d+)`,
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

// place is a topic or section, and perhaps one of its pages, as an address names it.
type place struct {
	root, id, slug string
	page, offset   int
	// first and paged are the forms that the address is written in.
	first, paged *urlForm
}

func (f *urlForm) match(u *url.URL) (at place, ok bool) {
	if f == nil {
		return place{}, false
	}
	target, patterns := u.RequestURI(), f.patterns()
	// Parameters rule out most addresses sooner than the path does.
	for i := len(patterns) - 1; i >= 0; i-- {
		found := patterns[i].FindStringSubmatch(target)
		if found == nil {
			return place{}, false
		}
		for group, name := range patterns[i].SubexpNames() {
			switch value := found[group]; name {
			case "root":
				at.root = origin(u) + value
			case "id":
				at.id = value
			case "slug":
				at.slug = value
			case "page":
				at.page, _ = strconv.Atoi(value)
			case "offset":
				at.offset, _ = strconv.Atoi(value)
			}
		}
	}
	return at, true
}

func (f *urlForm) build(at place) string {
	return at.root + strings.NewReplacer(
		"{id}", at.id, "{slug}", at.slug, "{page}", strconv.Itoa(at.page), "{offset}", strconv.Itoa(at.offset),
	).Replace(f.template)
}

// locate finds which topic, or which section, an address names.
func (p *profile) locate(u *url.URL, section bool) (place, bool) {
	if u == nil {
		return place{}, false
	}
	for _, wantPaged := range []bool{true, false} {
		for _, style := range p.URLs {
			first, paged := style.forms(section)
			form := first
			if wantPaged {
				form = paged
			}
			if at, ok := form.match(u); ok {
				at.first, at.paged = first, paged
				return at, true
			}
		}
	}
	return place{}, false
}

// plainPlace names a topic or section in the engine's first style, which works on every board.
func (p *profile) plainPlace(root, id string, section bool) place {
	first, paged := p.URLs[0].forms(section)
	return place{root: root, id: id, first: first, paged: paged}
}

// PostURL returns the permalink of a post, given its topic's canonical address.
func PostURL(engine, topic, postID string) string {
	return fillURL(engine, topic, postID, func(p *profile) string { return p.PostURL })
}

// replyURL returns where a person finds the reply form, given the topic's canonical address.
func replyURL(engine, topic string) string {
	return fillURL(engine, topic, "", func(p *profile) string { return p.ReplyURL })
}

// fillURL falls back on the topic itself, which is always somewhere to send a reader.
func fillURL(engine, topic, postID string, templateOf func(*profile) string) string {
	p, known := profiles()[engine]
	u, err := url.Parse(topic)
	if !known || err != nil || templateOf(p) == "" {
		return topic
	}
	template := strings.ReplaceAll(templateOf(p), "{post}", url.QueryEscape(postID))
	if rest, ok := strings.CutPrefix(template, "{topic}"); ok {
		if u.RawQuery != "" {
			rest = strings.Replace(rest, "?", "&", 1)
		}
		return topic + rest
	}
	at, ok := p.locate(u, false)
	if !ok {
		return topic
	}
	return (&urlForm{template: template}).build(at)
}
