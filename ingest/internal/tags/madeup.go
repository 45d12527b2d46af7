package tags

import (
	"regexp"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// Players make up tags of their own. So do forums, and writers for thoughts and flashbacks, which is why
// only these names count. A word for a move opens the tag's text.
var (
	moveNames = namesFor(game.ActionTag, `атака удар выстрел стрельба защита уклонение парирование лечение проверка спасбросок
		заклинание каст навык attack shoot shot melee defend dodge parry heal check cast`)
	otherNames = append(namesFor(game.ActionTag, "заявка ход попытка act attempt declaration"),
		namesFor(game.RollTag, "кубик кубики куб кубы дайс дайсы ролл")...)

	madeUpOpener = idle.Regexp(`\[ *(\pL{2,30}) *(?:=([^\[\]\n]{1,100}))?\]`)
	anyCloser    = idle.Regexp(`^\[ *[/\\] *(\pL{2,30}) *\]`)
	// clauseKey shows a declaration, whatever stands around it.
	clauseKey = regexp.MustCompile(`(?im)(?:^|; *)(?:цель|оружие|навык) *:`)
)

func namesFor(kind game.TagKind, list string) (names []tagName) {
	for name := range strings.FieldsSeq(list) {
		names = append(names, named(kind, name))
	}
	return names
}

// findMadeUp looks for "[атака]…[/атака]".
func (s *scanner) findMadeUp(gap span) {
	for at := gap.from; !s.isFull(); {
		m := madeUpOpener().FindStringSubmatchIndex(s.text[at:gap.to])
		if m == nil {
			return
		}
		open, written := bracket{span: span{at + m[0], at + m[1]}}, s.text[at+m[2]:at+m[3]]
		if m[4] >= 0 {
			open.actor = unquote(s.text[at+m[4] : at+m[5]])
		}
		at = open.to
		text, _, _ := strings.Cut(s.text[at:gap.to], "[")
		closer := anyCloser().FindStringSubmatch(s.text[at+len(text) : gap.to])
		if closer != nil && foldName(closer[1]) == foldName(written) && strings.TrimSpace(text) != "" {
			s.madeUp(open, written, text, at+len(text)+len(closer[0]))
		}
	}
}

func (s *scanner) madeUp(open bracket, written, text string, end int) {
	_, isMove := lookUp(moveNames, foldName(written))
	other, isOther := lookUp(otherNames, foldName(written))
	// No forum engine has Russian tags.
	mayBeMove := words.IsRussian(words.Fold(written)) && clauseKey.MatchString(text) && strings.Contains(text, ";")
	if !isMove && !isOther && !mayBeMove {
		return
	}
	kind := other.kind
	if !isOther {
		kind, text = game.ActionTag, opening(written, strings.TrimSpace(text))
	}
	name := s.names.nameOf(kind, written)
	tag := s.add(span{open.from, end}, name, open.actor, text, s.flaw("misspelt-tag", "tags.made-up", open, name.written))
	tag.ruleAnywayIf(isMove || isOther)
}

// opening puts a move's name before the text: as the first word of a sentence, or before a description or a clause.
func opening(move, text string) string {
	if first := words.Tokens(text); len(first) > 0 && first[0].Is(words.Preposition) {
		return move + " " + text
	}
	if first, _, _ := strings.Cut(text, ";"); !strings.Contains(first, ":") {
		return move + ": " + text
	}
	return move + "; " + text
}
