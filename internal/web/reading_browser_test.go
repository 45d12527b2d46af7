package web

import "testing"

func TestBrowserSuggestsAndLearnsOnAPhone(t *testing.T) {
	g := percentTable(t)
	g.write("mirra", "Мирра залегает у парома. [b]Мирра стреляет в Дозорного из карабина.[/b]")
	g.write("orson", "Орсон хмурится.\nЗаявка: пытаюсь вспомнить старую песню")
	g.write("mirra", "Ещё раз. [действие]Стреляю в часового с 3 шагов; Стрельба; цель: часовой; дождь[/действие]")
	g.write("mirra", "[действие]проверка: бью прикладом; Сила ×3; оружие: пукалка[/действие]")
	b := g.browse()
	b.open("/language/ru?back=/drafts/1")
	b.see("#post-2 .suggestion", "Дозорный")
	b.see("#post-2 .suggestion .odds", "%")
	b.see("#post-4 .prose .use-left-over", "3")
	b.look("suggestions")

	b.resize(390, 800, "light")
	b.click("#post-2 .suggestion button")
	b.until(`document.querySelector("#post-2 .outcome") && !document.querySelector("#post-2 .suggestion")`)
	b.click("#post-3 .suggestion .stats a:nth-child(5)")
	b.until(`document.querySelector("#declare [name=text]").value == "Интеллект ×2"`)
	b.look("suggestion-form")
	b.resize(390, 800, "light")
	b.click("#declare button.primary")
	b.see("#post-3 .terms", "Интеллект")

	b.click("#post-5 .adjust > summary")
	b.until(`document.querySelector("#post-5 [id^=reread]").open = true`)
	b.fill("#post-5 [id^=reread] textarea", "проверка: бью прикладом; Сила ×3; оружие: карабин")
	b.click("#post-5 [id^=reread] button")
	b.see("#post-5 .lesson", "карабин")
	b.look("lesson")
	b.resize(390, 800, "light")
	b.click(".lesson button")
	b.see("#messages", "Теперь «пукалка» значит «карабин»")
	b.until(`!document.querySelector(".lesson")`)
	b.open("/campaigns/1/aliases")
	b.see("#aliases", "пукалка → карабин")
	b.look("aliases")
}
