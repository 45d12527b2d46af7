package markup_test

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/post"
	"arbiter/render/internal/markup"
)

func TestPostAsHTML(t *testing.T) {
	local := markup.HTMLOptions{Image: func(address string) string {
		return map[string]string{"http://a.example/1.png": "images/1.png"}[address]
	}}
	for _, c := range []struct {
		options      markup.HTMLOptions
		bbcode, want string
	}{
		{markup.HTMLOptions{}, "[center][color=red]Salt & smoke[s]<x>[/s][/color][/center]",
			`<div class="align-center"><span class="color-red">Salt &amp; smoke<s>&lt;x&gt;</s></span></div>`},
		{markup.HTMLOptions{}, "[color=#CD0134]a[/color]", `<span class="color-c03">a</span>`},
		{markup.HTMLOptions{InlineStyles: true}, "[color=#CD0134]a[/color]", `<span style="color:#cd0134">a</span>`},
		{markup.HTMLOptions{}, "[b]a[quote=Кайс]b[/quote][/b]", `<strong>a</strong><blockquote><cite>Кайс</cite><div><strong>b</strong></div></blockquote>`},
		{markup.HTMLOptions{}, "[spoiler=a]b[/spoiler]", `<details class="spoiler"><summary>a</summary><div>b</div></details>`},
		{markup.HTMLOptions{}, "[hide]b[/hide]", `<div class="hidden-text">b</div>`},
		{markup.HTMLOptions{OmitHidden: true}, "a[quote][hide]b[/hide][/quote]", `a<blockquote><div></div></blockquote>`},
		{local, "[img]http://a.example/1.png[/img][img]http://a.example/2.png[/img]",
			`<img src="images/1.png" alt=""/><a href="http://a.example/2.png" rel="nofollow noreferrer">http://a.example/2.png</a>`},
	} {
		if got := c.options.Post(post.FromBBCode(c.bbcode)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.bbcode, got, c.want)
		}
	}
}

func TestMarkdownAsHTML(t *testing.T) {
	got := markup.HTMLOptions{}.Markdown("- Да.\n- <i>Нет</i> [a](javascript:b) ‹p1.1/roll›")
	if want := `<p>- Да.<br/>- &lt;i&gt;Нет&lt;/i&gt; a <small class="stamp">‹p1.1/roll›</small></p>`; got != want {
		t.Error(got)
	}
}

func FuzzHTMLIsSafeXHTML(f *testing.F) {
	for _, text := range append([]string{
		"[b][table][tr]a[td][list]b[*]c[/list][/td][/tr][/table][/b]", "[url=http://a.example][url=http://b.example][hr]a[/url][/url]",
		"[color=#123456][size=999][right]a", "[td]a[/td]", "[![a](data:b)](http://a.example)", "[spoiler=<a>]\n# b\n[/spoiler]",
	}, awkward...) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkXHTML(t, markup.HTMLOptions{}.Markdown(text))
		checkXHTML(t, markup.HTMLOptions{}.Reply(markup.Narration(text), markup.Richest))
		checkXHTML(t, markup.HTMLOptions{}.Post(post.FromBBCode(text)))
		for _, kind := range []post.Kind{post.Color, post.Size, post.Align, post.Link, post.Image, post.Quote, post.Spoiler, post.List, post.Code} {
			checkXHTML(t, markup.HTMLOptions{}.Post(post.Node{Kind: kind, Attr: text, Text: text, Children: []post.Node{{Text: text}}}))
		}
	})
}

var (
	phrasing = strings.Fields("strong em u s sub sup span a small br img cite code")
	flow     = append(strings.Fields("p h3 hr div blockquote details pre ul ol table"), phrasing...)
	holds    = map[string][]string{
		"div": flow, "blockquote": flow, "li": flow, "td": flow, "details": {"summary", "div"},
		"ul": {"li"}, "ol": {"li"}, "table": {"tbody"}, "tbody": {"tr"}, "tr": {"td"},
	}
	stylesheet = markup.Stylesheet() + ".stamp{.spoiler{.hidden-text{"
)

func checkXHTML(t *testing.T, fragment string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader("<div>" + fragment + "</div>"))
	open := []string{"div"}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%v in %s", err, fragment)
		}
		switch e := token.(type) {
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.StartElement:
			allowed, ok := holds[open[len(open)-1]]
			if !ok {
				allowed = phrasing
			}
			if name := e.Name.Local; !slices.Contains(allowed, name) || name == "a" && slices.Contains(open, "a") {
				t.Fatalf("<%s> inside %v in %s", name, open, fragment)
			}
			open = append(open, e.Name.Local)
			for _, a := range e.Attr {
				if !safeAttribute(a.Name.Local, a.Value) {
					t.Fatalf("%v in %s", a, fragment)
				}
			}
		}
	}
}

func safeAttribute(name, value string) bool {
	switch name {
	case "href", "src":
		return strings.HasPrefix(strings.ToLower(value), "http") || strings.HasPrefix(value, "mailto:")
	case "class":
		return strings.Contains(stylesheet, "."+value+"{")
	}
	return name == "alt" || name == "rel" || name == "start"
}
