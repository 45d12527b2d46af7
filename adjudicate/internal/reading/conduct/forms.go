package conduct

import (
	"regexp"
	"strings"

	"arbiter/internal/words"
)

// form is a set of the things that a written word may be.
type form uint8

const (
	finite form = 1 << iota
	gerund
	infinitive
	participle
	nominative
	plural
	uninflected
)

func endsIn(word string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// conjugate gives the forms of a verb from its principal parts: убил/убивает/убит
// or slay/slew/slain. A Russian future or imperative is none of them, so it never matches.
func conjugate(parts []string, add func(string, form)) {
	parts = append(parts, "", "")
	if !words.IsRussian(parts[0] + parts[1]) {
		conjugateEnglish(parts[0], parts[1], parts[2], add)
		return
	}
	if parts[0] != "" {
		withReflexive(parts[0], add, pastForms)
	}
	if parts[1] != "" {
		withReflexive(parts[1], add, presentForms)
	}
	if short := parts[2]; short != "" {
		for _, ending := range []string{"", "а", "о", "ы"} {
			add(short+ending, participle)
		}
	}
}

func withReflexive(verb string, add func(string, form), forms func(string, func(string, form))) {
	bare, reflexive := strings.CutSuffix(verb, "ся")
	if !reflexive {
		forms(verb, add)
		return
	}
	forms(bare, func(word string, f form) {
		switch {
		case strings.HasSuffix(word, "в"):
			add(word+"шись", f)
		case endsIn(word, "а", "о", "и", "у", "ю", "я"):
			add(word+"сь", f)
		default:
			add(word+"ся", f)
		}
	})
}

func pastForms(past string, add func(string, form)) {
	stem, regular := strings.CutSuffix(past, "л")
	add(past, finite)
	for _, ending := range []string{"ла", "ло", "ли"} {
		add(stem+ending, finite)
	}
	if regular {
		add(stem+"в", gerund)
		add(stem+"ть", infinitive)
	} else {
		add(stem+"ти", infinitive)
		add(stem+"я", gerund)
	}
}

// softened turns the stem of рубит or сносит into that of рублю or сношу.
var softened = strings.NewReplacer("ст.", "щу", "б.", "блю", "в.", "влю", "п.", "плю", "м.", "млю",
	"с.", "шу", "з.", "жу", "д.", "жу", "т.", "чу", "ш.", "шу", "ж.", "жу", "ч.", "чу", ".", "ю")

func presentForms(present string, add func(string, form)) {
	add(present, finite)
	if stem, ok := strings.CutSuffix(present, "ит"); ok {
		for _, word := range []string{softened.Replace(stem + "."), stem + "им", stem + "ят", stem + "ат"} {
			add(word, finite)
		}
		add(stem+"я", gerund)
		return
	}
	stem := strings.TrimSuffix(present, "ет")
	for _, ending := range []string{"ю", "у", "ем", "ют", "ут"} {
		add(stem+ending, finite)
	}
	add(stem+"я", gerund)
}

var (
	doublesLast = regexp.MustCompile(`^[^aeiou]*[aeiou][^aeiouwxy]$`)
	consonantY  = regexp.MustCompile(`[^aeiou]y$`)
)

func conjugateEnglish(base, past, done string, add func(string, form)) {
	stem := strings.TrimSuffix(base, "e")
	if doublesLast.MatchString(base) {
		stem += base[len(base)-1:]
	}
	ing := stem + "ing"
	switch {
	case strings.HasSuffix(base, "ie"):
		ing = base[:len(base)-2] + "ying"
	case strings.HasSuffix(base, "ee"):
		ing = base + "ing"
	case consonantY.MatchString(base):
		stem = base[:len(base)-1] + "i"
	}
	if past == "" {
		past = stem + "ed"
	}
	if done == "" {
		done = past
	}
	add(base, infinitive)
	add(withS(base), finite)
	add(ing, gerund)
	add(past, finite)
	add(done, participle)
}

// withS makes an English plural, or a verb's third person.
func withS(word string) string {
	switch {
	case strings.HasSuffix(word, "man"):
		return strings.TrimSuffix(word, "an") + "en"
	case consonantY.MatchString(word):
		return word[:len(word)-1] + "ies"
	case endsIn(word, "s", "x", "z", "ch", "sh", "go"):
		return word + "es"
	}
	return word + "s"
}

// What a word that no list has looks like.
var (
	pastLike    = regexp.MustCompile(`^.+[аяиеуы]л([аои](сь)?|ся)?$|ш(ел|л[аои])(ся|сь)?$|^..+[бгзкпрсх]л(а|и|ась|ись)$|(нес|[уаоы]мер|лез|полз|мок|молк|тих|бег|влек|тряс)(ся)?$`)
	presentLike = regexp.MustCompile(`^..+[аяуюе](ет|ют)(ся)?$|(ход|нос|вод|воз)(ит|ят|им)(ся)?$`)
	// A verb of this shape is in the present without a prefix, and in the future with one.
	eitherTense = regexp.MustCompile(`^..+(ет|ит|ут|ят|ат)(ся)?$`)
	prefixed    = regexp.MustCompile(`^(по|при|про|пере|пре|за|на|вы|от|об|о[^р]|у|раз|рас|до|со|с[бвгджзклнпрхъ]|из|ис|вз|вс|в[обмлпр])`)
	futureLike  = regexp.MustCompile(`^(с|по|у|за|про|вы|от|о)(дела|дума|чувству|пробу|пыта|стара|спе|уме|ме|слуша|жале|теря|игра|работа|требу|целу|зна|реагиру)(ет|ют)|^(буд|стан|даст|дад|сяд|ляж)`)
	adjective   = regexp.MustCompile(`^..+(ый|ий|ой|ая|яя|ое|ее|ые|ие|ого|его|ому|ему|ую|юю|ым|им|ых|их|ыми|ими|ей)(ся)?$`)
	// An adverb, a gerund or an instrumental cannot be a subject.
	circumstance = regexp.MustCompile(`(о|[аяиу]в|вшись|ясь|[ауе]я|ом|ем|ой|ами|ями|ью|ски|жды|ly)$`)
	// Only a living thing takes these endings as a direct object.
	animateObject = regexp.MustCompile(`^...+([^аяиеуоь]а|[лрц]я|ого|его|ов|ев|ых|их)$`)
	dative        = regexp.MustCompile(`^...+([^аяиеуо]у|[лр]ю|ому|ему)$`)
	tradeLike     = regexp.MustCompile(`^...+(ник|щик|чик|ист|овец|анин|man|men|ists?|ers?|ians?)$`)
)

// looksFinite guesses whether a word is a verb in the past or the present.
func looksFinite(word string) bool {
	if !words.IsRussian(word) {
		return len(word) > 3 && !strings.Contains(word, "'") && endsIn(word, "ed", "s") && !endsIn(word, "ss", "us", "is")
	}
	return pastLike.MatchString(word) || !futureLike.MatchString(word) &&
		(presentLike.MatchString(word) || eitherTense.MatchString(word) && !prefixed.MatchString(word))
}

type gender uint8

const (
	anyGender gender = iota
	masculine
	feminine
	neuter
	several
)

func (g gender) agrees(other gender) bool { return g == anyGender || other == anyGender || g == other }

// genderOfVerb reads a Russian past tense.
func genderOfVerb(word string) gender {
	switch word = strings.TrimSuffix(strings.TrimSuffix(word, "ся"), "сь"); {
	case endsIn(word, "ла"):
		return feminine
	case endsIn(word, "ло"):
		return neuter
	case endsIn(word, "ли"):
		return several
	case endsIn(word, "л"):
		return masculine
	}
	return anyGender
}

// genderOfName guesses from a dictionary form. An English name says little.
func genderOfName(word string) gender {
	switch {
	case strings.Contains(word, "'"), endsIn(word, "и", "о", "е", "у", "ь", "ю", "э"):
		return anyGender
	case endsIn(word, "а", "я", "a"):
		return feminine
	case words.IsRussian(word):
		return masculine
	}
	return anyGender
}
