package conduct

// A list is the name of a word list that says what happens in a clause. docs/moderation.md says what each holds.
type list string

const (
	idioms    list = "idioms"
	kills     list = "kills"
	fells     list = "fells"
	dies      list = "dies"
	fades     list = "fades"
	sinks     list = "sinks"
	remains   list = "remains"
	maims     list = "maims"
	wrecks    list = "wrecks"
	collapses list = "collapses"
	ruins     list = "ruins"
	routed    list = "routed"
	compels   list = "compels"
	yields    list = "yields"
	attacks   list = "attacks"
)

var lists = []list{idioms, kills, fells, dies, fades, sinks, remains, maims, wrecks, collapses, ruins, routed, compels, yields, attacks}
