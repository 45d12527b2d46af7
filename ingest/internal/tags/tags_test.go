package tags

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/post"
)

// brief writes tags as "kind=actor:text", with "!code" for a flaw, "?code" for a doubt and "~" if private.
func brief(tags []game.Tag) string {
	var out []string
	for _, t := range tags {
		s := string(t.Kind)
		if t.Actor != "" {
			s += "=" + t.Actor
		}
		s += ":" + t.Text
		if t.Flaw != nil {
			s += " !" + t.Flaw.Code
		}
		if t.Doubt != nil {
			s += " ?" + t.Doubt.Code
		}
		if t.Private {
			s += " ~"
		}
		out = append(out, s)
	}
	return strings.Join(out, " | ")
}

func tagsOf(bbcode string) []game.Tag { return Find(post.FromBBCode(bbcode), nil) }

var tagCases = []struct{ name, post, want string }{
	{"every kind", "[действие]а[/действие][odds]b[/odds][выбор]в[/выбор][orders]d[/orders][бросок]2д6[/бросок][sheet]e[/sheet]",
		"action:а | odds:b | choose:в | orders:d | roll:2д6 | sheet:e"},
	{"loose brackets", "[ ДЕЙСТВИЕ\u00a0= «Кайс» ]Бег[ / Action ]", "action=Кайс:Бег"},
	{"look-alike letters", "[дeйcтвиe]Бег[/дей\u00adствие]", "action:Бег"},
	{"lines", "[действие]\n Бег;  Сила\n\nтуман -10\n[/действие]", "action:Бег; Сила\nтуман -10"},
	{"quotes and code", "[quote=А][quote]x[/quote][действие]Нет[/действие][/quote][code][roll]1d6[/roll][/code][action]Да[/action]", "action:Да"},
	{"formatting", "[b][дей[/b]ствие]Лов[color=red]кость[/color] [i]×2[/действие][/i]", "action:Ловкость ×2"},
	{"struck", "[действие]Бег; [s]Сила;[/s] Ум[/действие] [s][roll]1d6[/roll][/s]", "action:Бег; Ум"},
	{"spoiler", "[spoiler=\"Заявка\"][действие]Бег[/действие][/spoiler]", "action:Бег"},
	{"hidden", "[action]a[/action][hide=9][action]b[/action][/hide][action]c[/action]", "action:a | action:b ~ | action:c"},
	{"partly hidden", "[action]a; [hide]b[/hide][/action]", "action:a;\nb ~"},
	{"hidden text left open", "[hide][action]a[/action]", "action:a ~"},
	{"a quote left open", "[quote][action]a[/action]", "action:a"},
	{"a tag in a tag", "[действие]Захват [выбор]урон[/выбор] цель: Б[/действие]", "action:Захват\nцель: Б | choose:урон"},
	{"a sheet as a table", "[анкета][table][tr][td]Сила[/td] [td]7[/td][/tr]\n[tr][td]Ум[/td][td]5[/td][/tr][/table][/анкета]", "sheet:Сила\t7\nУм\t5"},

	{"bare orders", "Штаб.\n[b]Приказы[/b]\nГром — в D-7.\nСтена — ждать.\n\nВсё.", "orders:Гром — в D-7.\nСтена — ждать."},
	{"bare orders, a list", "ORDERS:\n[list]\n[*]a\n\n[*]b\n[/list]\nThat is all.", "orders:a\nb"},
	{"bare orders, a paragraph below", "Приказы\n\nа\nб\n\nв", "orders:а\nб"},
	{"bare orders up to a tag", "Приказы\nа\n[roll]1d6[/roll]", "orders:а | roll:1d6"},
	{"bare orders, hidden", "[hide]Приказы\nа[/hide]\nб", "orders:а ~"},
	{"a spoiler of orders", "[spoiler=Приказы]а\nб[/spoiler]в", "orders:а\nб"},
	{"a heading over a tag", "Приказы\n[приказы=Юг]а[/приказы]", "orders=Юг:а"},
	{"orders in prose", "Приказы прежние.\nОн отдал приказы\nи ушёл.", ""},

	{"misspelt", "[дейстиве]Бег[/действие]", "action:Бег !misspelt-tag"},
	{"misspelt closer", "[action]Run[/aciton]", "action:Run ?misspelt-tag"},
	{"misspelt twice", "[приказ]а[/приказ]", "orders:а !misspelt-tag"},
	{"misspelt and unclosed", "Он встал. [дейстиве]Бег", "action:Бег !misspelt-tag"},
	{"the other layout", "[ltqcndbt]Бег[/ltqcndbt]", "action:Бег !misspelt-tag"},
	{"a backslash", `[действие]Бег[\действие]`, "action:Бег ?misspelt-tag"},
	{"round brackets", "(действие)Бег(/действие)", "action:Бег ?misspelt-tag"},
	{"half a bracket", "[действие]Бег[/действие\nДальше.", "action:Бег ?misspelt-tag"},
	{"no equals sign", "[действие Кайс]Бег[/действие]", "action=Кайс:Бег !misspelt-tag"},
	{"text in the brackets", "[действие: Бег; Сила] и всё", "action:Бег; Сила ?misspelt-tag"},
	{"unclosed", "[действие]Бег; Сила\nОн побежал.", "action:Бег; Сила !unclosed-tag"},
	{"unclosed before a whole one", "[действие]Бег\n[действие]Крик[/действие]", "action:Бег !unclosed-tag | action:Крик"},
	{"no slash", "[действие]Бег[действие] Он побежал.", "action:Бег ?unclosed-tag"},
	{"another kind's closer", "[действие]Бег[/бросок]", "action:Бег !unclosed-tag"},
	{"never opened", "Он встал.\nдействие]Бег[/действие]", "action:Бег !unopened-tag"},
	{"empty", "[действие] [s]Бег[/s][/действие]", "action: !empty-tag"},
	{"dice in the brackets", "Пробую. [бросок 2d6] [roll=1d20+4] Всё.", "roll:2d6 ?misspelt-tag | roll:1d20+4 ?misspelt-tag"},
	{"clauses in the brackets", "[действие Бег; Сила ×2]", "action:Бег; Сила ×2 ?misspelt-tag"},
	{"the brackets may set the scene", "[Действие: Москва, 1812 год]\nШёл снег.", "action:Москва, 1812 год !misspelt-tag"},
	{"unclosed on the last line", "Он встал.\n[действие]Бег; Ловк. ×2", "action:Бег; Ловк. ×2 ?unclosed-tag"},
	{"unclosed, with the story after it", "[действие]Бег. Он побежал.", "action:Бег. Он побежал. !unclosed-tag"},
	{"no slash, or a second tag", "[действие]Бег [действие]Крик", "action:Бег !unclosed-tag"},
	{"a move for a name", "[атака=Кайс]цель: Б[/Атака]", "action=Кайс:атака; цель: Б ?misspelt-tag"},
	{"a move that opens a sentence", "[выстрел]в часового[/выстрел]", "action:выстрел в часового ?misspelt-tag"},
	{"other words for tags", "[заявка]Бег[/заявка][кубы]2д6[/кубы]", "action:Бег ?misspelt-tag | roll:2д6 ?misspelt-tag"},
	{"an unknown name over clauses", "[таран]цель: Б; оружие: щит[/таран]", "action:таран; цель: Б; оружие: щит !misspelt-tag"},
	{"a made-up name around a tag", "[атака][действие]Бег[/действие][/атака]", "action:Бег"},
	{"a sheet's frames and titles", "[sheet][quote]a[hide]x[/hide][/quote][quote=Б]y[/quote][spoiler=b]c[/spoiler][code]d[/code][/sheet]",
		"sheet:a\nb:\nc\nd"},

	{"writers' and forums' own tags", "[мысли]Цель: выжить[/мысли] [ooc]roll 2d6[/ooc] [dice]2d6[/dice] [move]a[/move] [атака] [roll call]", ""},
	{"closing lines that nobody declared", "Заявка: бег\n((shooting))", ""},
	{"prose", "Он бросил 2д6 [куда-то] (шанс) в [действие происходит ночью] и [выборы] прошли. [1] a[i] :(", ""},
	{"other tags", "[poll]a[/poll][role]b[/role][faction]c[/faction][section]d[/section][border]e[/border][scroll]f[/scroll][option]", ""},
	{"a near miss in a tag's text", "[действие]Бег (действие) вдаль[/действие]", "action:Бег (действие) вдаль"},
}

func TestTags(t *testing.T) {
	for _, c := range tagCases {
		t.Run(c.name, func(t *testing.T) {
			tags := tagsOf(c.post)
			if got := brief(tags); got != c.want {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
			for _, tag := range tags {
				if tag.Flaw != nil && tag.Text != "" && (tag.Flaw.Suggestion == nil || *tag.Flaw.Suggestion != tag.Reading) {
					t.Errorf("%s suggests %v", tag.Flaw.Code, tag.Flaw.Suggestion)
				}
			}
		})
	}
}

func TestRenamedTagsReplaceTheUsualOnes(t *testing.T) {
	body := post.FromBBCode("[roll]1d6[/roll] [Roll2]2d6[/кубы] [action]a[/action]")
	got := brief(Find(body, game.TagNames{game.RollTag: {"roll2", "кубы"}}))
	if want := "roll:2d6 | action:a"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

var closingLines = game.TagNames{game.ActionTag: {"Заявка:", "(("}, game.OrdersTag: {"Мои приказы:"}}

func TestALineBelowALabelIsOffered(t *testing.T) {
	tag := Find(post.FromBBCode("Заявка: крадусь.\nтуман"), closingLines)[0]
	if tag.Text != "крадусь." || tag.Doubt == nil || tag.Doubt.Suggestion.Text != "крадусь.\nтуман" {
		t.Errorf("got %+v", tag)
	}
}

func TestClosingLinesThatACampaignDeclares(t *testing.T) {
	for text, want := range map[string]string{
		"Заявка: крадусь.\nЛовкость х3, туман":               "action:крадусь.\nЛовкость х3, туман",
		"Заявка: Бег\nЗаявка: Крик, дым -2":                  "action:Бег | action:Крик, дым -2",
		"Заявка - Бег\n\nЗаявка (Мирра) — Крик":              "action:Бег | action=Мирра:Крик",
		"Это — заявка: нет":                                  "",
		"Он встал.\n[b]заявка:[/b] Бег; цель: Б\nПодпись":    "action:Бег; цель: Б ?line-below",
		"Он встал. Заявка (Мирра): Бег":                      "action=Мирра:Бег",
		"> Заявка:\nБег\nцель: Б\n\nДальше.":                 "action:Бег\nцель: Б",
		"Мои приказы: а\nб":                                  "orders:а\nб",
		"Заявка: [действие]Бег[/действие]":                   "action:Бег",
		"[roll]1d6[/roll] Огонь. ((удар (ножом))) (( Бег ))": "roll:1d6 | action:удар (ножом) | action:Бег",
		"[hide]((Бег))[/hide]":                               "action:Бег ~",
		"((Бег\nОн побежал.":                                 "action:Бег !unclosed-tag",
		"Заявка:":                                            "action: !empty-tag",
		"[quote]Заявка: Бег\n((Бег))[/quote]":                "",
		"Его заявка: отпуск. Он сказал: заявка: нет":         "",
		"Жаль(( ну ладно)) ((( эх":                           "",
	} {
		if got := brief(Find(post.FromBBCode(text), closingLines)); got != want {
			t.Errorf("%q:\ngot  %q\nwant %q", text, got, want)
		}
	}
	body := post.FromBBCode("Он встал. ((Бег))\nЗаявка: [i]Крик[/i]")
	if got, want := sketch(Excise(body, closingLines, asides)), "Он встал. {Бег}{i(Крик)}"; got != want {
		t.Errorf("excised as %q, want %q", got, want)
	}
	if got := Prose(body, closingLines); got != "Он встал." {
		t.Errorf("the prose is %q", got)
	}
}

func TestLimits(t *testing.T) {
	tags := tagsOf(strings.Repeat("[roll]1d6[/roll]", 5000))
	if len(tags) != maxTags+1 || tags[maxTags-1].Flaw != nil || flawCode(tags[maxTags]) != "too-many-tags" {
		t.Errorf("%d tags, the last %+v", len(tags), tags[len(tags)-1])
	}
	tags = tagsOf("[action]" + strings.Repeat("я", maxTagSize) + "[/action][roll]1d6[/roll]")
	if len(tags) != 2 || flawCode(tags[0]) != "tag-too-long" || tags[0].Flaw.Suggestion != nil || tags[1].Flaw != nil {
		t.Errorf("got %s", brief(tags))
	}
}

func TestMaskAndForumDice(t *testing.T) {
	body := post.Node{Kind: post.Root, Children: []post.Node{
		{Text: "[action]a[/action]"},
		{Kind: post.Dice, Attr: "4,3", Children: []post.Node{{Text: "2d6: 4, 3"}}},
		{Kind: post.Quote, Children: []post.Node{{Kind: post.Dice, Attr: "6"}, {Kind: post.Mask, Attr: "Чужой"}}},
		{Text: "[action]b"}, {Kind: post.Dice, Attr: "1"}, {Text: "[/action]"},
		{Kind: post.Hidden, Children: []post.Node{{Kind: post.Dice, Attr: "2"}}},
		{Kind: post.Mask, Attr: "Кайс"},
	}}
	tags := Find(body, nil)
	got := fmt.Sprint(brief(tags), tags[0].ForumDice, tags[1].ForumDice, tags[0].Mask)
	if want := "action:a | action:b[4 3] [1]Кайс"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestForgedDiceAreAFlaw(t *testing.T) {
	body := post.Node{Kind: post.Root, Children: []post.Node{{Text: "[action]a[/action]"}, {Kind: post.Dice}}}
	if told := Find(body, nil)[0].Flaw.ForPlayer().Message.EN; strings.Contains(told, "by hand") {
		t.Errorf("the player is told %q", told)
	}
	if got := brief(Find(body, nil)); got != "action:a !forged-dice" {
		t.Errorf("got %q", got)
	}
}

func TestMatch(t *testing.T) {
	const run, shout, hide = "[action]Бег; Сила[/action]", "[action]Крик; Харизма[/action]", "[action]Укрыться; Ловкость[/action]"
	for _, c := range []struct {
		name, before, after string
		want                []int
	}{
		{"swapped", run + shout, shout + run, []int{1, 0}},
		{"added above", run, shout + run, []int{-1, 0}},
		{"first removed", run + shout, shout, []int{1}},
		{"rewritten", run + shout, hide + shout, []int{0, 1}},
		{"reworded, with a new one above", run, hide + "[action]Бег; Сила ×2[/action]", []int{-1, 0}},
		{"twins", run + run, run + run + run, []int{0, 1, -1}},
		{"a slip mended", "[aciton]Бег; Сила[/action]", run, []int{0}},
		{"odds turned into the action", "[odds]Бег; Сила[/odds]", run, []int{0}},
		{"another kind altogether", run, "[roll]2d6[/roll]", []int{-1}},
	} {
		if got := Match(tagsOf(c.before), tagsOf(c.after)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestSameTag(t *testing.T) {
	was := tagsOf("[action]Бег вдаль; Сила ×2; туман -10[/action]")[0]
	for now, want := range map[string]bool{
		"[действие] Бег  вдаль;\nСила × 2\nтуман-10; [/действие]":     true,
		"[action]Бег вдаль; [b]Сила[/b] ×2; туман -10[/action]":       true,
		"[action]Бег вдаль; Сила ×3; туман -10[/action]":              false,
		"[action]Бег вдаль; Сила ×2; туман -1 0[/action]":             false,
		"[action=Кайс]Бег вдаль; Сила ×2; туман -10[/action]":         false,
		"[hide][action]Бег вдаль; Сила ×2; туман -10[/action][/hide]": false,
	} {
		if got := SameTag(was, tagsOf(now)[0]); got != want {
			t.Errorf("%q: got %v", now, got)
		}
	}
}

func FuzzTags(f *testing.F) {
	for _, c := range tagCases {
		f.Add(c.post)
	}
	f.Fuzz(func(t *testing.T, source string) {
		tags := Find(post.FromBBCode(source), closingLines)
		if len(tags) > maxTags+1 {
			t.Fatalf("%d tags", len(tags))
		}
		for _, tag := range tags {
			if tag.Kind == "" || !utf8.ValidString(tag.Text) || tag.Text == "" && tag.Flaw == nil {
				t.Fatalf("bad tag %+v", tag)
			}
		}
		for now, was := range Match(tags, tags) {
			if now != was {
				t.Fatalf("unedited, tag %d continues %d", now, was)
			}
		}
		quoted := post.Node{Kind: post.Quote, Children: []post.Node{post.FromBBCode(source)}}
		if found := Find(quoted, closingLines); len(found) > 0 {
			t.Fatalf("in a quote: %s", brief(found))
		}
	})
}
