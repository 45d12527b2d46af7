package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"arbiter/internal/msg"
)

const settled = `!document.querySelector("[aria-busy]")`

func TestBrowserCorrectsARuling(t *testing.T) {
	g := newTable(t)
	g.write("Jay", strings.Repeat("Orra climbs.\n", 30)+seize)
	g.write("Flint", "Vesh only looks around.")
	total := *g.stored().Reply.Verdict.Rulings[0].Total
	b := g.browse()
	b.open("/")
	b.do("open the first draft", chromedp.KeyEvent("j"+kb.Enter))
	b.fill("#opening", "Dusk **falls**.")
	b.see("#preview strong", "falls")

	b.do("open the controls", chromedp.KeyEvent(kb.Escape+"kke"))
	b.fill("[name=label]", "smoke")
	b.until(`scrollTo(0, 120), window.same = true`)
	b.click(".term[value=battle]")
	b.see(".score", fmt.Sprint("total ", total-2))
	b.until(`window.same && scrollY == 120 && document.activeElement.value == "battle" && document.querySelector(".adjust[open] [name=label]").value == "smoke"`)

	b.fill("[id^=modifier] [name=value]", "3"+kb.Enter)
	b.see(".score", fmt.Sprint("total ", total+1))
	b.until(`document.querySelector("[name=label]").value == ""`)
	b.click("[name=outcome][value=miss]")
	b.see(".outcome", "miss")

	b.click("#post-3 a[href*=declare]")
	b.choose("[name=move]", "Seize")
	b.see("#move-help", "weapon")
	b.look("adjusting")
	b.choose("[name=move]", "Read the situation")
	b.click("#declare button.primary")
	b.see("#post-3", "Vesh · Read the situation")

	b.do("ask for help", chromedp.KeyEvent("?"))
	b.see("dialog[open]", "Approve the reply")
	b.do("close the help", chromedp.KeyEvent(kb.Escape))
	// The last words have had no time to be saved.
	b.fill("#closing", "Night.")
	b.do("approve", chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierCtrl)))
	b.until(`["[b]falls[/b]", "smoke", "Night."].every(words => document.getElementById("bbcode-1").value.includes(words))`)
	b.click("[data-copy]")
	b.see("[data-copy]", "Copied")
	b.click("#undo")
	b.until(`document.getElementById("closing").value == "Night."`)
}

func TestBrowserHandlesAStaleDraft(t *testing.T) {
	g := newTable(t)
	post := g.write("Jay", "Orra climbs the ladder. "+seize)
	b := g.browse()
	b.open("/drafts/1")
	g.forum.EditPost(post, "Orra climbs the wall. "+lookAround)
	g.sync()

	// Saving the narration must not make the edit pass for seen.
	b.fill("#opening", "Dusk.")
	b.see("#outdated", "has changed")
	b.click("#approve")
	b.see(".refusal", "has changed since you saw it")
	b.see("del", "ladder")
	b.see("ins", "wall")
	b.look("stale")
	b.click("#stale button")
	b.until(`!document.getElementById("stale")`)
	b.click("#approve")
	b.until(`["Dusk.", "Read the situation"].every(words => document.getElementById("bbcode-1").value.includes(words))`)
}

func TestBrowserResolvesABattle(t *testing.T) {
	b := demoSite(t, msg.EN).browse()
	b.open("/episodes/5/draft")
	b.click("#line-2 summary")
	b.fill("#line-2 [name=text]", "Marines: attack C-4"+kb.Enter)
	b.see("#line-2 .reading", "Marines — attack: C-4")
	b.click("#line-4 summary")
	b.click("#line-4 .danger")
	b.until(`document.querySelector("#line-4 s")`)
	b.click("#give-order summary")
	b.fill("#give-order [name=text]", "Foresters: move to C-5"+kb.Enter)
	b.see("#battle .reading", "Foresters")

	b.click("#unit-0 summary")
	b.fill("#unit-0 [name=note]", "A track is thrown.")
	b.fill("#unit-0 [name=loss]", "30"+kb.Enter)
	b.see("#unit-0 .strength", "70 → 40")
	b.click("#add-event summary")
	b.fill("#add-event [name=text]", "Fog rolls in."+kb.Enter)
	b.see("#events", "Fog rolls in.")
	b.click("a[href*=forecast]")
	b.see("#forecast", "takes C-4")
	b.look("battle")
	b.click("#approve")
	b.until(`["40 left", "A track is thrown.", "Fog rolls in."].every(words => document.getElementById("bbcode-1").value.includes(words))`)
}

func TestBrowserSurvivesAFailedSave(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	b := g.browse()
	b.open("/drafts/1")
	g.down.Store(true)
	b.fill("#opening", "Слова, которых жаль.")
	b.see("#unsaved", "not saved")
	b.click("#approve")
	b.until(settled)
	b.click(".term")
	b.see(".refusal", "does not answer")
	b.look("unsaved")

	g.down.Store(false)
	b.open("/drafts/1")
	b.see("#preview", "Слова, которых жаль.")
	b.see("#save-state", "saved")

	// Another tab writes first.
	g.review().press("#save", "opening", "Theirs.").want(http.StatusOK)
	b.fill("#opening", "Mine.")
	b.see("#clash", "Another tab")
	b.see("#preview", "Theirs.")
	b.click(".term")
	b.see(".refusal", "has changed")
	b.until(`document.getElementById("opening").value == "Mine."`)
	b.click("[data-keep-mine]")
	b.see("#preview", "Mine.")
	if story := g.stored().Story.Opening; story != "Mine." {
		t.Errorf("the story is %q", story)
	}
}

func TestBrowserWritesWhereThereIsNoDraft(t *testing.T) {
	b := newTable(t).browse()
	b.open("/")
	b.click("#idle .button")
	b.fill("#opening", "A shot rings out.")
	b.until(`location.pathname == "/drafts/1" && document.activeElement.id == "opening"`)
	b.click("#approve")
	b.until(`document.getElementById("bbcode-1").value.includes("A shot rings out.")`)
}
