package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	devtools "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"arbiter/internal/testkit/needs"
)

// patience is how long a step may take on a busy machine.
const patience = 45 * time.Second

// tab is a page of Chromium on a site. A script's error, or anything that the content policy blocks, fails the test.
type tab struct {
	t    testing.TB
	ctx  context.Context
	site *site
}

func (s *site) browse() *tab {
	s.t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		needs.Missing(s.t, "chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 900),
		chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("hide-scrollbars", true),
		// With the default --disable-background-networking, these keep it to the test's own servers.
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-domain-reliability", true),
		chromedp.Flag("no-pings", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP phone.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, closeBrowser := chromedp.NewExecAllocator(context.WithoutCancel(s.t.Context()), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var listeners sync.WaitGroup
	s.t.Cleanup(func() { closeTab(); closeBrowser(); listeners.Wait() })
	must(s.t, chromedp.Do(ctx))

	console, dialogs := chromedp.Console(ctx), chromedp.Events(ctx, devtools.JavascriptDialogOpening)
	listeners.Go(func() {
		for message, err := range console {
			if err == nil && (message.IsException() || message.Source == "security") {
				s.t.Errorf("in the browser: %s", message)
			}
		}
	})
	listeners.Go(func() {
		for _, err := range dialogs {
			if err == nil { // a dialog left open shows as a step that times out
				_, _ = chromedp.Call(ctx, devtools.HandleJavaScriptDialog, devtools.HandleJavaScriptDialogParams{Accept: true})
			}
		}
	})
	return &tab{s.t, ctx, s}
}

// another opens a second tab of the same browser.
func (b *tab) another() *tab {
	ctx, closeTab := chromedp.NewContext(b.ctx)
	b.t.Cleanup(closeTab)
	must(b.t, chromedp.Do(ctx))
	return &tab{b.t, ctx, b.site}
}

func (b *tab) front() {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, devtools.BringToFront, struct{}{})
	must(b.t, err)
}

func (b *tab) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatalf("%s: %v\n%s", what, err, evaluate[string](b, "document.body.innerText"))
	}
}

func evaluate[T any](b *tab, script string) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script))
	must(b.t, err)
	return value
}

func (b *tab) open(path string) {
	b.t.Helper()
	b.do("open "+path, chromedp.Navigate(b.site.url+path))
}

// click presses the first element that fits a CSS selector, with the mouse.
func (b *tab) click(selector string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "nearest"}) ?? true`, selector))
	b.do("click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// fill types in place of what a field holds.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q).select() ?? true`, selector))
	b.do("type in "+selector, chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(text))
}

// choose picks an option of a select by its value.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`(field => (field.value = %q, field.selectedIndex >= 0 && field.dispatchEvent(new Event("change", {bubbles: true}))))(document.querySelector(%q))`, value, selector))
}

// until waits for a script to come true, across any change of page.
func (b *tab) until(script string) {
	b.t.Helper()
	b.do("wait for "+script, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		for ctx.Err() == nil {
			if holds, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.readyState == "complete" && !!(`+script+`)`)); holds {
				return nil
			}
			time.Sleep(20 * time.Millisecond)
		}
		return ctx.Err()
	}))
}

// see waits for words to be shown within an element.
func (b *tab) see(selector, words string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some(e => e.innerText.includes(%q))`, selector, words))
}

// resize sets the window's width and height, and the reader's theme: light or dark.
func (b *tab) resize(width, height int64, theme string) {
	b.t.Helper()
	b.do("resize", chromedp.EmulateViewport(width, height))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
	must(b.t, err)
}

// look checks that the page fits a desktop and a phone. If ARBITER_SCREENSHOTS
// names a folder, it saves NAME-WIDTH-THEME.png there.
func (b *tab) look(name string) {
	b.t.Helper()
	dir := os.Getenv("ARBITER_SCREENSHOTS")
	themes := []string{"light"}
	if dir != "" {
		themes = append(themes, "dark")
	}
	for _, width := range []int64{390, 1280} {
		for _, theme := range themes {
			b.resize(width, 900, theme)
			if wide := evaluate[int64](b, "document.documentElement.scrollWidth"); wide > width {
				b.t.Errorf("%s is %d pixels wide in a window of %d", name, wide, width)
			}
			if dir == "" {
				continue
			}
			b.resize(width, min(evaluate[int64](b, "document.documentElement.scrollHeight"), 6000), theme)
			picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			must(b.t, err)
			must(b.t, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%d-%s.png", name, width, theme)), picture, 0o644))
		}
	}
	b.resize(1280, 900, "light")
}
