package msg

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// Fill replaces placeholders, given pairs of a name and a value. {name} is the
// value; {name|one|few|many} ({name|one|other} in English) is the word that
// agrees with it. A Text or an error is put in in the matching language.
func (t Text) Fill(args ...any) Text {
	switch {
	case len(args) == 0:
		return t
	case t.differs() || slices.ContainsFunc(args, differs):
		return forBoth(t.fill(Terminal, args), t.fill(Desk, args))
	}
	return t.fill(Terminal, args)
}

// differs reports whether the front ends word a value differently.
func differs(value any) bool {
	switch v := value.(type) {
	case Text:
		return v.differs()
	case error:
		return Explain(v).differs()
	}
	return false
}

func (t Text) fill(front FrontEnd, args []any) Text {
	t = front.Words(t)
	return Text{RU: fill(t.In(RU), RU, front, args), EN: fill(t.In(EN), EN, front, args)}
}

func fill(pattern string, lang Lang, front FrontEnd, args []any) string {
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(pattern, "{")
		inside, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			out.WriteString(pattern)
			return out.String()
		}
		out.WriteString(before)
		out.WriteString(placeholder(inside, lang, front, args))
		pattern = after
	}
}

func placeholder(inside string, lang Lang, front FrontEnd, args []any) string {
	name, forms, counted := strings.Cut(inside, "|")
	for i := 0; i+1 < len(args); i += 2 {
		if args[i] != name {
			continue
		}
		value := show(args[i+1], lang, front)
		if counted {
			return agree(value, strings.Split(forms, "|"), lang)
		}
		return value
	}
	return "{" + inside + "}"
}

func show(value any, lang Lang, front FrontEnd) string {
	switch v := value.(type) {
	case string:
		return v
	case int:
		return strconv.Itoa(v)
	case Text:
		return front.Words(v).In(lang)
	case error:
		return front.Explain(v).In(lang)
	}
	return fmt.Sprint(value)
}

func agree(number string, forms []string, lang Lang) string {
	n, _ := strconv.Atoi(strings.TrimLeft(number, "+-−")) // no number reads as 0, the plural
	tag := language.Russian
	if lang == EN {
		tag = language.English
	}
	switch plural.Cardinal.MatchPlural(tag, n%1_000_000, 0, 0, 0, 0) {
	case plural.One:
		return forms[0]
	case plural.Few:
		return forms[min(1, len(forms)-1)]
	}
	return forms[len(forms)-1]
}
