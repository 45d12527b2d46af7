package conduct

import "slices"

// A list is the name of a word list. docs/moderation.md says what each holds.
type list string

// Lists that class single words and set phrases, before clauses are made.
const (
	people      list = "people"
	troops      list = "troops"
	landmarks   list = "landmarks"
	vitals      list = "vitals"
	limbs       list = "limbs"
	weapons     list = "weapons"
	trifles     list = "trifles"
	feelings    list = "feelings"
	figurative  list = "figurative"
	nouns       list = "nouns"
	verbs       list = "verbs"
	states      list = "states"
	fillers     list = "fillers"
	articles    list = "articles"
	preposition list = "prepositions"
	near        list = "near"
	owning      list = "owning"
	joins       list = "joins"
	contrasts   list = "contrasts"
	meanwhile   list = "meanwhile"
	relatives   list = "relatives"
	reports     list = "reports"
	negations   list = "negations"
	nobody      list = "nobody"
	modals      list = "modals"
	unreal      list = "unreal"
	doubts      list = "doubts"
	imagines    list = "imagines"
	perceives   list = "perceives"
	succeeds    list = "succeeds"
	passives    list = "passives"
	perfects    list = "perfects"
	asides      list = "asides"
	intents     list = "intents"
	firstPerson list = "i"
	he          list = "he"
	she         list = "she"
	they        list = "they"
	him         list = "him"
	her         list = "her"
	them        list = "them"
	own         list = "own"
	it          list = "it"
)

// Lists that say what happens in a clause. They may refer to the lists above.
const (
	idioms    list = "idioms"
	kills     list = "kills"
	fells     list = "fells"
	dies      list = "dies"
	fades     list = "fades"
	sinks     list = "sinks"
	maims     list = "maims"
	wrecks    list = "wrecks"
	collapses list = "collapses"
	ruins     list = "ruins"
	routed    list = "routed"
	compels   list = "compels"
	yields    list = "yields"
	attacks   list = "attacks"
)

var (
	classLists = []list{
		people, troops, landmarks, vitals, limbs, weapons, trifles, feelings, figurative, nouns, verbs, states, fillers, articles,
		preposition, near, owning, joins, contrasts, meanwhile, relatives, reports, negations, nobody, modals, unreal, doubts, imagines,
		perceives, succeeds, passives, perfects, asides, intents, firstPerson, he, she, they, him, her, them, own, it,
	}
	eventLists = []list{idioms, kills, fells, dies, fades, sinks, maims, wrecks, collapses, ruins, routed, compels, yields, attacks}
)

func listNames() []string {
	var names []string
	for _, l := range slices.Concat(classLists, eventLists) {
		names = append(names, string(l))
	}
	return names
}
