package words

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A paradigm lists the endings that replace a dictionary form's own.
type paradigm struct {
	heads, endings []string
	// common endings are not tried for a proper name, where they would make
	// another name: Иван is no plural of Ивана.
	common   []string
	shortest int // letters in the stem
}

// list splits endings; a dash is the empty one.
func list(endings string) []string {
	all := strings.Fields(endings)
	if i := slices.Index(all, "-"); i >= 0 {
		all[i] = ""
	}
	return all
}

const (
	hardPlural      = " ам ами ах"
	softPlural      = " ям ями ях"
	adjectivePlural = " ые ие ых их ым им ыми ими"
	masculine       = " ого его ому ему ом ем"
)

var paradigms = []paradigm{
	{list("-"), list("а у ом ем е ы и ов ев ей ым" + hardPlural), nil, 2},
	{list("а"), list("ы и е у ой ей ою ею" + hardPlural), list("- ов"), 2},
	{list("я"), list("и е ю ей ею" + softPlural), list("ь й"), 2},
	{list("ь"), list("я ю ем е и ей ью" + softPlural + hardPlural), nil, 2},
	{list("й"), list("я ю ем е и ев" + softPlural), nil, 2},
	{list("о"), list("у ом е" + hardPlural), list("а -"), 3},
	{list("е"), list("я ю ем и" + softPlural), list("а у й"), 3},
	{list("ы"), list("ов ев" + hardPlural), list("- а у е ой ом"), 3},
	{list("и"), list("ов ев ей" + hardPlural + softPlural), list("- а у е ой ом ь я ю ем й"), 3},
	{list("ый ий ой"), list(masculine + adjectivePlural), list("ая яя ое ее ой ей ую юю"), 2},
	{list("ая яя"), list("ой ей ую юю ою ею"), list("ый ий ое ее" + masculine + adjectivePlural), 2},
	{list("ое ее"), list(masculine + adjectivePlural), list("ый ий ой ая яя ую"), 2},
	{list("ые ие"), list(adjectivePlural), list("ый ий ой ая ое ую" + masculine), 2},
	{list("ать аю"), list("ать аю ает аем аешь ают ал ала али ай"), nil, 3},
	{list("аться аюсь"), list("аться аюсь ается аемся аются ался алась ались усь ется"), nil, 3},
	{list("ять яю"), list("ять яю яет яем яешь яют ял яла яли яй"), nil, 3},
	{list("яться яюсь"), list("яться яюсь яется яемся яются ялся ялась ялись"), nil, 3},
	{list("овать ую"), list("овать ую ует уем уешь уют овал овала овали уй"), nil, 3},
	{list("ить"), list("ю у лю ит им ишь ят ат ил ила или"), nil, 3},
	{list("иться"), list("юсь усь люсь ится имся ятся атся ился илась ились"), nil, 3},
	{list("еть"), list("ю у ит им ею еет ел ела ели"), nil, 3},
	{list("уть"), list("у ет ем ул ула ули"), nil, 3},
}

// declines reports whether written is a form of the dictionary word.
func declines(word, written string, proper bool) bool {
	for _, p := range paradigms {
		for _, head := range p.heads {
			stem, ok := p.stemOf(word, head)
			if !ok {
				continue
			}
			if p.takes(stem, written, proper) {
				return true
			}
			switch head {
			case "", "ь": // Стрелок, Стрелка
				for _, short := range withoutFleetingVowel(stem) {
					if p.takes(short, written, proper) {
						return true
					}
				}
			case "а", "ы", "и", "о": // винтовка, винтовок
				if !proper && slices.Contains(withoutFleetingVowel(written), stem) {
					return true
				}
			}
		}
	}
	return false
}

// declinedAlike reports whether a and b are both oblique forms of some word.
func declinedAlike(a, b string) bool {
	for _, p := range paradigms {
		for _, ending := range p.endings {
			if stem, ok := p.stemOf(a, ending); ok && p.takes(stem, b, true) {
				return true
			}
		}
	}
	return false
}

func (p paradigm) stemOf(word, ending string) (string, bool) {
	stem, ok := strings.CutSuffix(word, ending)
	if !ok || utf8.RuneCountInString(stem) < p.shortest {
		return "", false
	}
	last, _ := utf8.DecodeLastRuneInString(stem)
	return stem, ending != "" || isConsonant(last)
}

func (p paradigm) takes(stem, written string, proper bool) bool {
	ending, ok := strings.CutPrefix(written, stem)
	return ok && (slices.Contains(p.endings, ending) || !proper && slices.Contains(p.common, ending))
}

func isConsonant(r rune) bool {
	return strings.ContainsRune("бвгджзклмнпрстфхцчшщ", r)
}

// withoutFleetingVowel returns what a stem may shrink to before an ending:
// стрелок to стрелк, боец to бойц, лев to льв.
func withoutFleetingVowel(stem string) []string {
	letters := []rune(stem)
	n := len(letters)
	if n < 3 || letters[n-2] != 'о' && letters[n-2] != 'е' || !strings.ContainsRune("кцлнврт", letters[n-1]) {
		return nil
	}
	before, last := string(letters[:n-2]), string(letters[n-1])
	switch {
	case !isConsonant(letters[n-3]):
		return []string{before + "й" + last}
	case letters[n-2] == 'е':
		return []string{before + last, before + "ь" + last}
	}
	return []string{before + last}
}
