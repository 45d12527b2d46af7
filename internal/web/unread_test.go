package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// slowly makes each of the page's requests take as long as on a poor mobile network.
func (b *tab) slowly() *tab {
	b.site.delay.Store(300)
	b.resize(390, 800, "light")
	return b
}

func (b *tab) wantApprovalToWait(marked string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q) && document.getElementById("approve").disabled && %s`, marked+".unread", settled))
}

func TestChangesByOthersStayMarkedOnEveryPage(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	g.write("Flint", lookAround)
	mine := g.review()
	g.review().press(first + " [name=outcome][value=miss]").want(http.StatusOK)

	mine = mine.follow("#add-action").press("#declare .primary", "actor", "Lookout", "move", "", "text", "add-tag; dazed").want(http.StatusOK)
	if marked := mine.Find(first + `.unread, [id="p3.1"].unread`); marked.Length() != 1 || marked.AttrOr("id", "") != "p2.1" {
		t.Fatalf("%d are marked: %s", marked.Length(), mine.words())
	}
	mine.press("#approve").want(http.StatusConflict, "have not seen").follow("#seen").press("#approve").want(http.StatusOK)
}

func TestNarrationMergesByFieldAndKeepsWhatItReplaces(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	mine, theirs := g.review(), g.review()
	theirs.press("#save", "opening", "Their dusk.").want(http.StatusOK)
	mine.press("#save", "closing", "My night.").want(http.StatusOK).wantField("opening", "Their dusk.")
	clash := mine.press("#save", "opening", "My dawn.").want(http.StatusConflict).wantField("opening", "My dawn.").wantField("closing", "My night.")
	g.get("/episodes/1/words").want(http.StatusOK, "My dawn.")
	clash.press("#save").want(http.StatusOK)
	if story := g.stored().Story; story.Opening != "My dawn." || story.Closing != "My night." {
		t.Fatalf("the story is %+v", story)
	}
	g.review().follow("#earlier-words").press(".restore").want(http.StatusOK).wantField("opening", "Their dusk.")

	g.review().press("#reject").follow("#earlier-words").want(http.StatusOK, "My night.").follow("#set-aside a").want(http.StatusOK, "Their dusk.")
}

func TestTypingLeavesNoTrailOfEarlierTexts(t *testing.T) {
	g := newTable(t)
	for _, text := range []string{"The", "The pimp", "The pump hums", "The old pump hums.", "The old pump", "The old", "The"} {
		g.review().press("#save", "opening", text).want(http.StatusOK)
	}
	if kept := g.get("/episodes/1/words").Find(".lines").Text(); kept != "The old pump hums.The pump hums" && kept != "The old pump hums." {
		t.Errorf("kept %q", kept)
	}
}

func TestBrowserMarksWhatAnotherGMChanged(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	b := g.browse().slowly()
	b.open("/drafts/1")
	b.fill("#opening", "Dusk.")
	b.see("#save-state", "saved")
	g.review().press("[name=outcome][value=miss]").want(http.StatusOK)
	b.click("#add-action")
	b.wantApprovalToWait(first)
	b.until(`!document.querySelector("#story.unread")`)
	b.look("unread")
	b.do("reload", chromedp.Reload())
	b.wantApprovalToWait(first)
	b.click("#seen")
	b.until(`!document.querySelector(".unread")`)
	b.click("#approve")
	b.until(`document.getElementById("bbcode-1")`)
}

func TestBrowserMarksAPostThatCameBeforeTheFirstWords(t *testing.T) {
	g := newTable(t)
	b := g.browse().slowly()
	b.open("/episodes/1/draft")
	g.write("Jay", seize)
	b.fill("#opening", "A shot rings out.")
	b.wantApprovalToWait("#post-2")
}

func TestBrowserKeepsEachTabsUnsavedWords(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	one := g.browse().slowly()
	other := one.another()
	one.open("/drafts/1")
	other.open("/drafts/1")
	one.front()
	one.until(`window.fetch = () => Promise.reject(), true`)
	one.fill("#opening", "Words with no network.")
	one.see("#unsaved", "not saved")
	other.front()
	other.fill("#closing", "Night.")
	other.see("#save-state", "saved")

	other.open("/drafts/1")
	other.see("#preview", "Words with no network.")
	if story := g.stored().Story; story.Closing != "Night." {
		t.Errorf("the story is %+v", story)
	}
}

func TestBrowserGivesUpItsWordsWithoutLosingThem(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	b := g.browse().slowly()
	b.open("/drafts/1")
	g.review().press("#save", "opening", "Their dusk.").want(http.StatusOK)
	b.fill("#closing", "My night.")
	b.fill("#opening", "My dawn.")
	b.see("#clash", "same field")
	b.click("[data-take-theirs]")
	b.until(`document.getElementById("opening").value == "Their dusk." && document.getElementById("unread")`)
	if story := g.stored().Story; story.Opening != "Their dusk." || story.Closing != "My night." {
		t.Errorf("the story is %+v", story)
	}
	g.get("/episodes/1/words").want(http.StatusOK, "My dawn.")
}

func TestBrowserWithoutScriptsKeepsUnsavedWords(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	b := g.browse().slowly()
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(t, err)
	b.open("/drafts/1")
	b.fill("#opening", "Dusk.")
	b.click(".adjust summary")
	b.see(".save-first", "Save your words first")
	b.until(`getComputedStyle(document.querySelector(".hold")).pointerEvents == "none"`)
	b.click(".term[value=battle]")
	b.until(`document.querySelector(".term[value=battle]").ariaPressed == "false"`)
	if story := g.stored().Story.Opening; story != "Dusk." {
		t.Errorf("the story is %q", story)
	}
}

func TestBrowserOnAPhoneShowsWhatWasJustDone(t *testing.T) {
	g := newTable(t)
	g.write("Jay", strings.Repeat("Orra climbs.\n", 40)+seize)
	b := g.browse().slowly()
	b.open("/drafts/1")
	inView := func(selector string) {
		t.Helper()
		b.until(fmt.Sprintf(`(box => box.top >= -1 && box.top < innerHeight - 80)(document.querySelector(%q).getBoundingClientRect())`, selector))
	}
	b.click("#add-action")
	b.choose("#declare [name=actor]", "Lookout")
	b.choose("[name=move]", "Seize")
	b.choose("#declare [name=target]", "Orra")
	b.until(`document.querySelector("#declare .primary").offsetTop < document.getElementById("move-help").offsetTop`)
	b.click("#declare .primary")
	inView("#gm1")

	b.open("/start")
	b.fill("[name=address]", "forum.example/t/12")
	b.click("a[lang=ru]")
	b.until(`document.documentElement.lang == "ru" && document.querySelector("[name=address]").value == "forum.example/t/12"`)
}

func TestBrowserShowsWhatEachEpisodeWillHave(t *testing.T) {
	g := newTable(t)
	g.rule("Orra", "change-value; hp -2")
	b := g.browse()
	b.open(orrasSheet)
	b.see("#appearances", "4 now, and after saving 4")
	b.fill("[name='value:hp']", "5")
	b.see("#appearances", "4 now, and after saving 5")
	b.look("sheet-in-episodes")
}
