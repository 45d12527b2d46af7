package post

import (
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"
)

func readHTML(tb testing.TB, fragment string, markup Markup) (Node, bool) {
	tb.Helper()
	tree, err := html.Parse(strings.NewReader("<body>" + fragment))
	if err != nil {
		tb.Skip("nested deeper than the parser allows")
	}
	return FromHTML(tree, markup)
}

func TestFromHTML(t *testing.T) {
	markup := Markup{
		Role:    func(n *html.Node) Kind { return Kind(firstAttr(n, "role")) },
		Smilies: map[string]string{"Big Grin": ":D"},
	}
	for fragment, want := range map[string]string{
		"\n\t a  <b> b </b> c <br>\n d \n":                                "a <b b >c/d",
		"<center><font color=red size=5>Salt &amp; smoke<strike>no":       "<align=center <color=red <size=150 Salt & smoke<s no>>>>",
		`<span style="COLOR: rgb(255, 0, 16); font-weight:700">a</span>`:  "<color=#ff0010 <b a>>",
		`<span style="text-decoration: underline line-through">a</span>`:  "<s a>",
		`<p style="text-align:right;font-size:26px">a</p><p> </p>`:        "<p <align=right <size=200 a>>>",
		`<font color="red;background:url(x)">a</font>`:                    "a",
		"<div>a</div><div><div>b</div></div>c":                            "a/b/c",
		"<ol>\n<li>a </li>\n<li>b</li>\n</ol>":                            "<list=1 <li a><li b>>",
		"<table><tr> <th>a</th> <td></td> </tr></table>":                  "<table <tr <td a><td >>>",
		"<pre>a  <b>b</b><br>\n&nbsp;c</pre>":                             "<code a  b\n c>",
		"<blockquote><cite>Oda wrote: 5 minutes ago</cite>a</blockquote>": "<quote=Oda a>",
		"<details><summary>Plan</summary>a</details><cite>b</cite>":       "<spoiler=Plan a>b",
		`<div role=hide><cite>Hidden:</cite><blockquote role=-wrapper>a`:  "<hide a>",
		`a<div role=-dropped>signed</div><script>b</script>`:              "a",
		`(8<img role=-smiley alt=")"> <img role=-smiley alt="Big Grin">`:  "(8) :D",
		`<a href="https://a.example/long/path">https://a.ex ... path</a>`: "<url=https://a.example/long/path https://a.example/long/path>",
		`<a href="javascript:go()">a</a><img src="data:image/png,x">`:     "a",
		`<img src="x.gif" data-src="https://a.example/1.png" alt="map">`:  "<img=https://a.example/1.png >",
		`<iframe src="https://a.example/v"></iframe>`:                     "<url=https://a.example/v https://a.example/v>",
	} {
		if root, _ := readHTML(t, fragment, markup); sketch(root.Children) != want {
			t.Errorf("%s\n got %s\nwant %s", fragment, sketch(root.Children), want)
		}
	}
}

func TestFromHTMLStopsAtTheLimit(t *testing.T) {
	full := strings.Repeat("я", MaxSize/2)
	if _, tooLong := readHTML(t, full, Markup{}); tooLong {
		t.Error("a post of exactly the limit is too long")
	}
	root, tooLong := readHTML(t, "a"+full+"<b>more</b>", Markup{})
	if text := root.PlainText(); !tooLong || len(text) != MaxSize-1 || !utf8.ValidString(text) {
		t.Errorf("too long: %v, %d bytes", tooLong, len(text))
	}
}

func FuzzFromHTML(f *testing.F) {
	f.Add(`<blockquote><cite>A wrote:</cite><a href="http://a.example">b</a><font color=red size=+1>c<br></blockquote><table><td><pre>d`)
	f.Fuzz(func(t *testing.T, fragment string) {
		var check func(Node)
		check = func(n Node) {
			if strings.HasPrefix(string(n.Kind), "-") || n.Kind == Color && !plainColor().MatchString(n.Attr) ||
				(n.Kind == Link || n.Kind == Image) && !strings.HasPrefix(n.Attr, "http") && !strings.HasPrefix(n.Attr, "mailto:") {
				t.Errorf("got %+v", n)
			}
			for _, child := range n.Children {
				check(child)
			}
		}
		root, _ := readHTML(t, fragment, Markup{})
		check(root)
	})
}
