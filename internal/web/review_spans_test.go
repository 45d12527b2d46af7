package web

import (
	"net/http"
	"testing"
)

func TestSpansAreMarkedOnTheTagInThePost(t *testing.T) {
	const tag = "seize the <i>old</i> pump from 3 sides; target: Lookout; weapon: rifle"
	for name, text := range map[string]string{
		"plain":              "[action]" + tag + "[/action]",
		"also in the story":  tag + " [action]" + tag + "[/action] " + tag,
		"also in a quote":    "[quote][action]" + tag + "[/action][/quote][action]" + tag + "[/action]",
		"formatted in part":  "[action]seize the <i>old</i> pump from 3 sides; [b]target: Lookout[/b]; weapon: rifle[/action]",
		"after another tag":  lookAround + " [action]" + tag + "[/action]",
		"with spaces around": "[action]\n  " + tag + " \n[/action]",
	} {
		t.Run(name, func(t *testing.T) {
			g := newTable(t)
			g.write("Jay", text)
			page := g.review()
			page.wantText("#post-2 .prose .use-left-over", "3")
			page.wantText("#post-2 .prose .use-description", "the <i>old</i> pump from|sides")
			page.wantText("#post-2 .prose .use-understood", "seize|target|Lookout|weapon|rifle")
			page.wantText("#post-2 .legend", "In the tag: understood · description · left over")
			page.wantText("#post-2 .prose i, blockquote .use-left-over, .wording", "")
		})
	}
}

func TestSpansFollowTheGMsWording(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	page := g.review()
	page.wantText(".legend, .use-understood", "")
	page = page.press("[id^=reread] button", "text", "seize the <b>pump from 3 sides; target: Lookout; weapon: rifle")
	page.wantText(".wording .use-left-over", "3")
	page.wantText(".prose .use-understood, .wording b", "")
	page.wantText(".action .legend .use-left-over", "left over")
}

func TestADoubtStandsBesideItsRuling(t *testing.T) {
	g := newTable(t)
	g.write("Jay", "[action]seize; target: Lookout; weapon: rifle; purple haze[/action]")
	page := g.review().want(http.StatusOK, "If the ruling is right")
	if page.Find(first+" .outcome").Length() != 1 || page.Find(first+" .problem.warn").Length() != 1 {
		t.Fatalf("want a ruling and a doubt:\n%s", page.words())
	}
	faces := page.Find(".throws").Text()
	page = page.press(".problem button").want(http.StatusOK, "!If the ruling is right")
	if got := page.Find(".throws").Text(); got != faces {
		t.Errorf("the dice went from %q to %q", faces, got)
	}
	page.wantText(".problem, .lesson", "")
}
