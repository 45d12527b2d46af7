package prose

import (
	"slices"
	"strings"
	"unicode/utf8"

	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// ends reports whether a word has one of the endings, after so many letters at least.
func ends(word string, letters int, endings ...string) bool {
	for _, ending := range endings {
		if stem, ok := strings.CutSuffix(word, ending); ok && utf8.RuneCountInString(stem) >= letters {
			return true
		}
	}
	return false
}

var (
	prefixed = idle.Regexp(`^(по|при|про|пере|пре|за|на|вы|от|о[^р]|у|раз|рас|до|со|` +
		`с[бвгджзклмнпрхшъ]|из|ис|вз|вс|в[бвдклмнопртцъ])`)
	// futureLike are perfectives that end as a present does.
	futureLike = idle.Regexp(`^(с|по|у|за|про|вы|от|о)` +
		`(дела|дума|чувству|пробу|пыта|стара|спе|уме|ме|слуша|жале|теря|игра|работа|требу|целу|зна|реагиру)(ет|ют)|` +
		`^(буд|стан|даст|дад|сяд|ляж)`)
	// The aspect of these pasts is not what their shape says.
	barePerfective = idle.Regexp(`^(брос|реш|куп|пуст|хват|конч|ступ|лиш|яв|струс|сразил|` +
		`дал|стащ|стерп|стуш|(по|рас)терял|взял|сел|лег|стал|встал|пал|сун)`)
	longImperfect = idle.Regexp(`([ыиа]ва|[^нзе]я|[лн]ага|[её]ка|лека|меща|има|ира|веча|` +
		`луча|ходи|носи|води|вози|ража|вожда|щища|реча)л[аои]?$`)
)

// looksFinite guesses whether a word that no list has is a verb in the past or the present.
func looksFinite(word string) bool {
	if !words.IsRussian(word) {
		return len(word) > 3 && !strings.Contains(word, "'") && words.EndsIn(word, "ed", "s") && !words.EndsIn(word, "ss", "us", "is")
	}
	bare := words.WithoutReflexive(word)
	switch {
	case looksPast(bare), ends(bare, 3, "аю", "яю"), bare != word && ends(bare, 3, "ю", "у"):
		return true
	case !ends(bare, 2, "ет", "ит", "ут", "ют", "ят", "ат", "одим", "осим") || futureLike().MatchString(word):
		return false
	}
	// Any other verb is in the present without a prefix, and in the future with one.
	return ends(bare, 2, "ает", "яет", "ует", "юет", "еет", "ают", "яют", "уют", "юют", "еют") ||
		words.EndsIn(bare[:len(bare)-len("ит")], "ход", "нос", "вод", "воз") || !prefixed().MatchString(word)
}

// looksFuture is for a word that looksFinite has turned down.
func looksFuture(word string) bool {
	return ends(words.WithoutReflexive(word), 3, "ет", "ит", "ут", "ют", "ят", "ешь", "ишь")
}

// IsInfinitive guesses by a Russian ending.
func (w *Word) IsInfinitive() bool {
	bare := words.WithoutReflexive(w.Text)
	return ends(bare, 1, "ать", "ять", "ить", "еть", "уть", "ыть", "оть", "ести", "йти", "ечь") && !w.Has(words.Nominative)
}

func looksPast(bare string) bool {
	stem := bare
	if words.EndsIn(bare, "ла", "ло", "ли") {
		stem = bare[:len(bare)-len("а")]
	}
	return ends(stem, 1, "ал", "ял", "ил", "ел", "ул", "ыл") || stem != bare && words.EndsIn(stem, "шл") ||
		words.EndsIn(bare, "ла", "ли") && ends(stem, 2, "бл", "гл", "зл", "кл", "пл", "рл", "сл", "хл") ||
		words.EndsIn(bare, "нес", "умер", "амер", "омер", "лез", "полз", "мок", "молк", "тих", "бег", "влек", "тряс", "сник", "шиб")
}

// IsLasting guesses whether a Russian past is imperfective: what was going on, and not what came to pass.
func (w *Word) IsLasting() bool {
	bare := words.WithoutReflexive(w.Text)
	if !w.Russian || !looksPast(bare) || strings.Contains(bare, "нул") || barePerfective().MatchString(bare) {
		return false
	}
	return longImperfect().MatchString(bare) || !prefixed().MatchString(bare)
}

// Gender is a word's or a figure's, as far as it is known.
type Gender uint8

// The genders.
const (
	AnyGender Gender = iota
	Masculine
	Feminine
	Neuter
	Several
)

// Agrees is false only if both are known, and differ.
func (g Gender) Agrees(other Gender) bool { return g == AnyGender || other == AnyGender || g == other }

// Gender reads a pronoun, an epithet or a Russian past.
func (w *Word) Gender() Gender {
	switch bare := words.WithoutReflexive(w.Text); {
	case w.In(men) && w.In(women):
		return AnyGender
	case w.In(He | Him | men):
		return Masculine
	case w.In(She | Her | women):
		return Feminine
	case w.In(they | Them):
		return Several
	case w.verb:
		if i := slices.IndexFunc(pastEndings[1:], func(ending string) bool { return strings.HasSuffix(bare, ending) }); i >= 0 {
			return Gender(i + 1)
		}
	}
	return AnyGender
}

var pastEndings = [...]string{Masculine: "л", Feminine: "ла", Neuter: "ло", Several: "ли"}

// genderOfName guesses from a dictionary form. An English name says little.
func genderOfName(word string) Gender {
	switch {
	case strings.Contains(word, "'"), words.EndsIn(word, "и", "о", "е", "у", "ь", "ю", "э"):
		return AnyGender
	case words.EndsIn(word, "а", "я", "a"):
		return Feminine
	case words.IsRussian(word):
		return Masculine
	}
	return AnyGender
}
