package web

import (
	"bytes"
	"cmp"
	"html/template"
	"net/http"
	"strings"
	"sync"
	"time"

	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/templates"
)

// section is a tab of the navigation.
type section string

const (
	inQueue     section = "queue"
	inCampaigns section = "campaigns"
	inSearch    section = "search"
	inSettings  section = "settings"
	inHelp      section = "help"
	// noSection is for a page that stands alone, with no navigation.
	noSection section = ""
)

// page is a file of templates/web/pages, which defines "title" and "content" for a view of type V.
// It can use the templates of templates/web/parts.
type page[V any] struct {
	name    string
	section section
	more    []string
	// helpOf, if set, names the page whose help this one links to.
	helpOf string
}

// newPage takes the file's name without its ending, and the patterns of any further templates under templates/web.
func newPage[V any](name string, in section, more ...string) page[V] {
	return page[V]{name: name, section: in, more: more}
}

// wording is a page in one language and time zone.
type wording struct {
	page, zone string
	lang       msg.Lang
}

// parsedPages holds a template for each wording that has been asked for.
var parsedPages = idle.Keep(func() *sync.Map { return new(sync.Map) })

func (p page[V]) template(lang msg.Lang, zone *time.Location) (*template.Template, error) {
	key := wording{p.name, zone.String(), lang}
	if known, ok := parsedPages().Load(key); ok {
		return known.(*template.Template), nil
	}
	patterns := []string{"web/layout.html", "web/parts/*.html", "web/pages/" + p.name + ".html"}
	for _, pattern := range p.more {
		patterns = append(patterns, "web/"+pattern)
	}
	parsed, err := template.New(p.name).Funcs(templateFuncs(lang)).Funcs(timeFuncs(lang, zone)).ParseFS(templates.FS, patterns...)
	if err == nil {
		parsedPages().Store(key, parsed)
	}
	return parsed, err
}

// frame is what the layout shows around a view.
type frame[V any] struct {
	Lang    msg.Lang
	Section section
	GM      string
	// Admin is set for a GM who may open the settings.
	Admin bool
	// Here is where the language switch comes back to.
	Here string
	// Help is the address of the manual's section about this page.
	Help    string
	Flash   string
	Refusal string
	View    V
}

// show answers with the page. Nothing is sent if the template fails.
func (p page[V]) show(v *visit, view V) error {
	layout, err := p.template(v.lang, v.zone())
	if err != nil {
		return err
	}
	f := frame[V]{Lang: v.lang, Section: p.section, GM: v.gm.Name, Admin: v.isAdmin(), View: view}
	f.Here, f.Help, f.Flash = cmp.Or(v.back, v.here()), helpLink(cmp.Or(p.helpOf, p.name), v.r.URL.Path), v.takeFlash()
	status := http.StatusOK
	if v.refusal != nil {
		status, f.Refusal = v.explain(v.refusal)
		f.Refusal = strings.TrimSpace(f.Refusal + "\n" + v.notice.In(v.lang))
	}
	var body bytes.Buffer
	if err := layout.ExecuteTemplate(&body, "layout", f); err != nil {
		return err
	}
	if v.refusal != nil && v.r.Method == http.MethodPost {
		if err := refill(&body, v.r.URL.Path, v.r.Form); err != nil {
			return err
		}
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = body.WriteTo(v.w) // fails only if the visitor has left
	return nil
}
