package endtoend

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
)

// caps end a process that takes 512 MB or 20 seconds of processor time.
var caps = []string{"--data=536870912", "--cpu=20"}

var try = strings.Fields("try --rules tally.toml --cast cast.toml")

func TestDiceAtAndPastTheirLimits(t *testing.T) {
	t.Parallel()
	m := newMachine(t).limited(caps...)
	nested := func(depth int) string { return strings.Repeat("(", depth) + "d6" + strings.Repeat(")", depth) }
	for _, c := range []struct{ within, past, named string }{
		{"d6" + strings.Repeat("+1", 127), "2d6" + strings.Repeat("+1", 127), "256"},
		{"1000d6", "1001d6", "1000"},
		{"500d6+500d6", "1000d2!", "1000"},
		{"d10000", "d10001", "10000"},
		{nested(20), nested(21), "20"},
	} {
		m.run("roll", c.within)
		m.fails(c.named, "roll", c.past)
		m.expect(0, "[бросок]"+c.past+"[/бросок][действие=Мира]Копать[/действие]", try, c.named, "Deeds")
	}
}

func TestOddsPastTheBudgetAreUnavailable(t *testing.T) {
	t.Parallel()
	m := newMachine(t).limited(caps...)
	m.run("odds", "10d6!")
	for _, dice := range []string{"1000d10000", "1000d10000kh500", "d10000*d10000*d9"} {
		m.fails("unavailable", "odds", dice)
		m.run("roll", dice)
	}
}

func TestFilesPastTheirLimitAreRefused(t *testing.T) {
	t.Parallel()
	m := newMachine(t).limited(caps...)
	padded := func(name string, size int) string {
		text := m.read(name) + "\n#"
		return text + strings.Repeat("-", size-len(text))
	}
	m.write("large-cast.toml", padded("cast.toml", 4<<20))
	m.write("large-rules.toml", padded("tally.toml", 4<<20))
	m.expect(0, "[действие=Мира]Копать[/действие]", strings.Fields("try --rules large-rules.toml --cast large-cast.toml"), "Deeds")

	m.write("huge.toml", padded("cast.toml", 4<<20+1))
	for _, file := range []string{"huge.toml", "/dev/zero"} {
		m.fails("4 MB", "try", "--rules", "tally.toml", "--cast", file)
		m.fails("4 MB", "rules", "check", file)
		m.fails("4 MB", "status", "--config", file, "--lang", "en")
	}
	m.fails("8 MB", "read", "/dev/zero")
	m.expect(1, strings.Repeat("x", 256<<10+1), try, "256 KB")
}

func TestFilesFullToTheLimitAreRead(t *testing.T) {
	t.Parallel()
	m := newMachine(t).limited(caps...)
	var cast strings.Builder
	for i := 0; cast.Len() < 4<<20-1000; i++ {
		fmt.Fprintf(&cast, "[[actor]]\nname = 'Солдат %d'\nvalues = { deeds = 1, score = 2 }\n", i)
	}
	m.write("cast.toml", cast.String()+m.read("cast.toml"))
	m.expect(0, "[действие=Мира]Копать[/действие]", try, "Deeds")

	m.write("deep.toml", "name = "+strings.Repeat("[", 4<<20-10))
	m.fails("deep.toml", "rules", "check", "deep.toml")
}

func TestPostsPastTheirLimitsSpareTheRound(t *testing.T) {
	t.Parallel()
	m := newTable(t)
	m.machine = m.limited(caps...)
	m.open()
	m.forum.AddPost(1, "mira", strings.Repeat("Очень длинный пост. ", 20_000))
	m.forum.AddPost(1, "orson", strings.Repeat(dig, 101))
	m.forum.AddPost(1, "grak", "[действие]"+strings.Repeat("x", 16<<10+1)+"[/действие]")
	m.forum.AddPost(1, "grak", strings.Repeat("[действие][b][spoiler]", 8000))
	m.forum.AddPost(1, "mira", dig)
	m.run("sync")
	m.expect(0, "", strings.Fields("drafts show 1"), "256 KB", "100 tags", "16 KB")
	if got := asJSON[struct{ Rulings []struct{ Post string } }](m.machine, "drafts", "show", "1").Rulings; len(got) != 101 || got[100].Post != "6" {
		t.Errorf("the rulings are of posts %v", got)
	}
	m.run("drafts", "approve", "1")
}

func TestAPagePastItsLimitSparesOtherTopics(t *testing.T) {
	t.Parallel()
	m := playing(t)
	m.machine = m.limited(caps...)
	m.forum.AddPost(m.open(), "mira", dig)
	m.forum.SetFault(localforum.Fault(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		for err := error(nil); err == nil; {
			_, err = w.Write([]byte(strings.Repeat("<p>Без конца.", 1000)))
		}
	}).On("t=1"))
	m.fails("8 MB", "sync")
	if got := m.status(); got[0].Posts != 2 || got[1] != (episodeStatus{Posts: 2, Declarations: 1}) {
		t.Errorf("the episodes stand at %+v", got)
	}
}

func TestPagesFullToTheLimitAreAnswered(t *testing.T) {
	t.Parallel()
	m := newMachine(t).limited(caps...)
	for markup, said := range map[string]string{"<b>x</b>": "HTML tags", "<div class=a>abcd": "page.html", "<p class=a>abcdef": "page.html"} {
		m.write("page.html", "<html><body>"+strings.Repeat(markup, (8<<20-100)/len(markup))+"</body></html>")
		m.fails(said, "read", "page.html")
	}
}
