package web

import (
	"fmt"
	"testing"

	"arbiter/internal/demo/localforum"
)

// oddTheme serves a theme in which nothing says what is a quote or a signature.
func oddTheme(s *site) {
	page := `<html><head><meta charset="utf-8"><title>Переправа</title></head><body><h1>Переправа</h1>`
	for i, p := range [][2]string{
		{"Ольха", `Паромщик поднимает фонарь и ждёт монету. &lt;script&gt;alert(1)&lt;/script&gt; [roll]1d20[/roll]`},
		{"Берёза", `<div class="ramka">[roll]1d20[/roll]</div>Иду следом и слежу за камышами, не отставая ни на шаг.`},
		{"Кедр", `Мул не идёт на сходни, и я долго его уговариваю.<div class="niz">Мой девиз: [roll]1d6[/roll]</div>`},
	} {
		page += fmt.Sprintf(`<div class="entry" id="e%d"><a class="author" href="/user/%[1]d">%s</a><b class="rank">Звание %[1]d</b>
			<time datetime="2024-03-0%[1]dT10:00:00Z">тогда</time><div class="text">%[3]s</div></div>`, i+1, p[0], p[1])
	}
	s.forum.SetFault(localforum.Answer(200, page+"</body></html>").On("viewtopic"))
}

func TestAReadingIsMendedAndTakenBackWithNoScript(t *testing.T) {
	s, address := harbour(t, Options{Demo: true})
	oddTheme(s)
	saved := func() map[string]string {
		board, err := s.desk.Boards.At(t.Context(), address)
		must(t, err)
		return board.Selectors
	}
	page := s.get("/start").press("#look", "address", address).press("#check-layout").want(200, "<script>alert(1)", "A repeat")
	page = page.press("#post-1 .to-quote").want(200, "Quote: its tags", "!A repeat").press("#step-back").want(200, "A repeat")
	page = page.press("#post-1 .to-quote").press("#look", "address", address+"&other=page").press("#post-2 .to-signature")
	if n := page.Find(".rolled").Length(); n != 1 || saved() != nil {
		t.Errorf("%d tags would be ruled, and %v is saved", n, saved())
	}
	if page = page.press("#save").want(200, "Saved."); saved()["quote"] != "div.ramka" || saved()["signature"] != "div.niz" {
		t.Errorf("saved %v", saved())
	}
	if page = page.press("#take-back"); len(saved()) != 0 {
		t.Errorf("still saved: %v", saved())
	}
	page = page.press("#take-back").press("#go-on").want(200, "Кедр", "Begin", "!Мой девиз")
	if got := page.Find("[name=address]").AttrOr("value", ""); got != address {
		t.Errorf("the topic's address has become %s", got)
	}
	s.post("/layout/choose", "address", address, "choice", "{").want(422, "could not be made out")
}

func TestBrowserMendsAReadingInRussian(t *testing.T) {
	s, address := harbour(t, Options{Demo: true})
	oddTheme(s)
	b := s.browse()
	b.open("/start")
	b.until(`document.cookie = "` + languageCookie + `=ru; path=/"`)
	b.open("/start")
	b.fill("[name=address]", address)
	b.click("#look")
	b.click("#check-layout")
	b.see("#post-1", "Повтор")
	b.click("#post-1 .to-quote")
	b.see("#post-1", "Цитата: заявки в ней не читаются")
	b.click("#authors summary")
	b.look("reading")
	b.click("#save")
	b.see("[role=status]", "Сохранено")
}
