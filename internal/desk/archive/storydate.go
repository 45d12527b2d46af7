package archive

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/idle"
)

// storyDate is what can be made of a date in any calendar. A part not written is 0.
type storyDate struct {
	era, year, month, day, minute int
	hasYear, known                bool
}

// inStoryOrder sorts by date. One with no year takes that of the episode begun
// before it, and those with no date come last, as they were begun.
func inStoryOrder[T any](episodes []T, written func(T) string) []T {
	type dated struct {
		storyDate
		episode T
	}
	all := convert(episodes, func(e T) dated { return dated{parseStoryDate(written(e)), e} })
	var last storyDate
	if i := slices.IndexFunc(all, func(d dated) bool { return d.hasYear }); i >= 0 {
		last = all[i].storyDate
	}
	for i, d := range all {
		if d.hasYear {
			last = d.storyDate
		} else if d.known {
			all[i].era, all[i].year = last.era, last.year
		}
	}
	slices.SortStableFunc(all, func(a, b dated) int { return slices.Compare(a.key(), b.key()) })
	return convert(all, func(d dated) T { return d.episode })
}

func (d storyDate) key() []int {
	if !d.known {
		return []int{1}
	}
	return []int{0, d.era, d.year, d.month, d.day, d.minute}
}

var (
	clockTime = idle.Regexp(`\b(\d\d?):(\d\d)(?::\d\d)?\s*(am|pm)?`)
	// imperialDate is Warhammer's: a check digit, a thousandth of the year, the year and the millennium.
	imperialDate = idle.Regexp(`(?:\d?[. ]?(\d{3})[. ]?)?(\d{3})[. ]?[mм](\d\d)`)
	numberedEra  = idle.Regexp(`(\d)[эe](?:\s|,|$)`)
	beforeEra    = idle.Regexp(`(?:^|[^\pL])(?:до\s+\pL|before\s|b\.?c\b|bce\b|bby\b|дбя|д\.б\.я)`)
	yearFirst    = idle.Regexp(`(-?\d{3,})[-./](\d\d?)(?:[-./](\d\d?))?`)
	dayFirst     = idle.Regexp(`(\d\d?)(?:\s?[-–—]\s?\d\d?)??[-./](\d\d?)[-./](\d+)`)
	monthAndYear = idle.Regexp(`(\d\d?)[./](\d{3,})`)
	dayAndMonth  = idle.Regexp(`(\d\d?)\.(\d\d)`)
	rangeEnd     = idle.Regexp(`(\d)\s?[-–—]\s?\d+`)
	namedYear    = idle.Regexp(`(\d+)(?:-?\pL{1,2})?\s*(?:г\.|г$|год|лет|years?\b|[ab]by\b|[дп]бя|bce?\b|ad\b|до\s)|(?:год|year)\s+(\d+)`)
	dateWord     = idle.Regexp(`(?:^|\s)[-−]\d+|\d+|\pL+`)
)

// calendarWords match the start of a word. A season stands just before its first month.
var (
	monthWords = patterns("янв|jan", "фев|feb", "март|мар$|march|mar$", "апр|apr",
		"ма[йяе]$|may$", "июн|jun", "июл|jul", "авг|aug", "сен|sep", "окт|oct", "ноя|nov", "дек|dec")
	seasonWords = map[int]wordStart{
		1: pattern("зим|winter"), 3: pattern("весн|spring"), 6: pattern("лет[оа]|summer"), 9: pattern("осен|autumn|fall$"),
	}
	hourWords = map[int]wordStart{5: pattern("рассвет|dawn"), 8: pattern("утр|morning"), 12: pattern("полд|полуд|noon|midday"),
		14: pattern("дн[её]м$|afternoon"), 19: pattern("вечер|закат|evening|dusk"), 23: pattern("ноч|полноч|night|midnight")}
	ordinalWords = patterns("перв|first", "втор[оа]|second", "трет|third", "четв[её]рт|fourth",
		"пят[ыоа]|fifth", "шест|sixth", "седьм|seventh", "восьм|eighth", "девят|ninth", "десят|tenth")
	eraWord = pattern("эпох|эр[аы]$|age$|era$")
)

// wordStart matches the words that begin in one of some ways.
type wordStart = func() *regexp.Regexp

func pattern(starts string) wordStart { return idle.Regexp("^(?:" + starts + ")") }

func patterns(starts ...string) []wordStart { return convert(starts, pattern) }

// place returns a word's number in a list, from 1, or 0.
func place(list []wordStart, word string) int {
	return slices.IndexFunc(list, func(p wordStart) bool { return p().MatchString(word) }) + 1
}

// meaning returns the key of the one pattern that matches, or 0.
func meaning(table map[int]wordStart, word string) int {
	for value, p := range table {
		if p().MatchString(word) {
			return value
		}
	}
	return 0
}

func integer(digits string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(strings.Replace(digits, "−", "-", 1))) // a part left out is 0
	return n
}

func parseStoryDate(written string) (d storyDate) {
	text := strings.ToLower(written)
	before := beforeEra().MatchString(text)
	take := func(p *regexp.Regexp) []string {
		m := p.FindStringSubmatch(text)
		if m != nil {
			text, d.known = strings.Replace(text, m[0], " ", 1), true
		}
		return m
	}
	if m := take(clockTime()); m != nil {
		hour := integer(m[1])
		if m[3] != "" {
			hour = hour%12 + 12*strings.Count(m[3], "p")
		}
		d.minute = hour*60 + integer(m[2])
	}
	if m := take(numberedEra()); m != nil {
		d.era = integer(m[1])
	}
	d.hasYear = true
	if m := take(imperialDate()); m != nil {
		d.year, d.day = (integer(m[3])-1)*1000+integer(m[2]), integer(m[1])
	} else if m := take(yearFirst()); m != nil {
		d.year, d.month, d.day = integer(m[1]), integer(m[2]), integer(m[3])
	} else if m := take(dayFirst()); m != nil {
		d.day, d.month, d.year = integer(m[1]), integer(m[2]), integer(m[3])
		if d.month > 12 && d.day <= 12 {
			d.day, d.month = d.month, d.day
		}
	} else if m := take(monthAndYear()); m != nil {
		d.month, d.year = integer(m[1]), integer(m[2])
	} else if m := take(namedYear()); m != nil {
		d.year = integer(m[1] + m[2])
	} else {
		d.hasYear = false
		if m := take(dayAndMonth()); m != nil {
			d.day, d.month = integer(m[1]), integer(m[2])
		}
	}
	d.readWords(dateWord().FindAllString(rangeEnd().ReplaceAllString(text, "$1"), -1))
	if before && d.year > 0 {
		d.year = -d.year
	}
	return d
}

// readWords fills in what the figures left open.
func (d *storyDate) readWords(words []string) {
	counted := slices.ContainsFunc(words, func(w string) bool { return w == "день" || w == "day" || w == "сутки" })
	for i, word := range words {
		n := cmp.Or(integer(word), place(ordinalWords, word))
		month, hour := cmp.Or(place(monthWords, word), meaning(seasonWords, word)), meaning(hourWords, word)
		switch {
		case n != 0 && i+1 < len(words) && eraWord().MatchString(words[i+1]):
			d.era = n
		case n != 0 && !d.hasYear && (n < 0 || n > 31 && (!counted || d.day != 0)):
			d.year, d.hasYear = n, true
		case n != 0:
			d.day = cmp.Or(d.day, n)
		case month != 0:
			d.month = cmp.Or(d.month, month)
		case hour != 0:
			d.minute = cmp.Or(d.minute, hour*60)
		default:
			continue
		}
		d.known = true
	}
}
