package web

import (
	"fmt"
	"testing"

	"arbiter/internal/msg"
)

func TestBrowserFitsTheDemoOnAPhoneAndADesktop(t *testing.T) {
	for _, lang := range []msg.Lang{msg.RU, msg.EN} {
		t.Run(string(lang), func(t *testing.T) {
			b := demoSite(t, lang).browse()
			b.open("/")
			b.look("queue-" + string(lang))
			for i, path := range evaluate[[]string](b, `[...document.querySelectorAll(".waiting")].map(a => a.pathname)`) {
				b.open(path)
				b.until(`document.getElementById("approve")`)
				b.look(fmt.Sprintf("review-%d-%s", i+1, lang))
			}
			b.click("#approve")
			b.until(`document.getElementById("bbcode-1")`)
			b.look("approved-" + string(lang))
		})
	}
}
