package web

import (
	"io/fs"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"arbiter/templates"
)

func TestAFormActsOnceHoweverOftenItArrives(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	form := g.review().Find("form[id^=modifier]")
	address, token := form.AttrOr("action", ""), form.Find("[name=once]").AttrOr("value", "")
	add := func(value string) answer {
		version := strconv.Itoa(g.stored().Version) // as the script sends it: the latest
		return g.post(address, "once", token, "version", version, "label", "wind", "value", value)
	}
	added := func() int { return len(g.stored().Work.Entries[0].Correction.Added) }

	add("a lot").want(http.StatusUnprocessableEntity)
	var taps sync.WaitGroup
	for range 4 {
		taps.Go(func() { add("-1").want(http.StatusOK) })
	}
	taps.Wait()
	if add("-1"); added() != 1 {
		t.Fatalf("five taps added %d modifiers", added())
	}
	token = g.review().Find("form[id^=modifier] [name=once]").AttrOr("value", "")
	if add("-1"); added() != 2 {
		t.Errorf("the next page's form left %d modifiers", added())
	}
}

func TestEveryFormOfTheDeskCarriesItsToken(t *testing.T) {
	opening := regexp.MustCompile(`<form(?:\{\{.*?\}\}|[^>{])*?method="post"(?:\{\{.*?\}\}|[^>{])*>(\{\{once\}\})?`)
	// A restore has its own guard against a second tap, and an upload only offers a file.
	public, forms := regexp.MustCompile(`signin|setup|lost|forgot|play-|layout`), 0
	guarded := regexp.MustCompile(`^web/(pages/restore.html|computer/parts.html.*multipart)`)
	err := fs.WalkDir(templates.FS, "web", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".html") || public.MatchString(name) {
			return err
		}
		page, err := fs.ReadFile(templates.FS, name)
		for _, form := range opening.FindAllStringSubmatch(string(page), -1) {
			if forms++; form[1] == "" && !guarded.MatchString(name+form[0]) {
				t.Errorf("%s: no {{once}} after %s", name, form[0])
			}
		}
		return err
	})
	if err != nil || forms == 0 {
		t.Fatalf("found %d forms: %v", forms, err)
	}
}

func TestBrowserDoubleTapOnASlowNetwork(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	b := g.browse()
	b.open("/episodes/1/draft")
	b.until(`window.sent = 0, window.answered = 0, window.quick = fetch, window.fetch = async (address, options) => {
		const counts = options.method == "POST";
		sent += counts;
		await new Promise((resolve) => setTimeout(resolve, 300));
		const response = await quick(address, options);
		answered += counts;
		return response;
	}, true`)
	b.until(`(() => {
		const form = document.querySelector("form[id^=modifier]");
		form.elements.label.value = "wind";
		form.elements.value.value = "-1";
		form.requestSubmit();
		form.requestSubmit();
		return true;
	})()`)
	b.until(`sent == 2 && answered == 2 && !document.querySelector("[aria-busy]")`)
	if added := g.stored().Work.Entries[0].Correction.Added; len(added) != 1 {
		t.Errorf("two taps added %v", added)
	}
	b.until(`!document.querySelector(".refusal")`)
}

func TestBrowserSecondTapDoesNotAcceptAnUnseenEdit(t *testing.T) {
	g := newTable(t)
	id := g.write("Jay", strings.Repeat("Orra climbs.\n", 3)+"She takes the ladder. "+seize)
	b := g.browse().slowly()
	b.open("/episodes/1/draft")
	g.forum.EditPost(id, strings.Repeat("Orra climbs.\n", 3)+"She takes the wall. "+seize)

	// One tap more falls while the first is on its way, and another the moment that the refusal is on the screen.
	b.until(`new MutationObserver((_, observer) => {
		if (!document.getElementById("stale")) return;
		observer.disconnect();
		document.getElementById("approve").click();
		setTimeout(() => (window.tapped = true));
	}).observe(document.body, { childList: true, subtree: true }), true`)
	b.click("#approve")
	b.click("#approve")
	b.until(`window.tapped`)
	b.wantApprovalToWait("#post-2")
	// Nothing covers the difference.
	b.until(`(box => document.elementFromPoint(box.x + 2, box.y + 2).closest(".diff"))(document.querySelector("ins").getBoundingClientRect())`)
	b.look("second-tap")
	b.click("#seen")
	b.until(`!document.getElementById("approve").disabled`)
	b.click("#approve")
	b.until(`document.getElementById("bbcode-1") != null`)
}
