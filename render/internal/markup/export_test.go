package markup

// The tests of markup write whole replies, so they stand outside the package.
var (
	Dialects      = dialects()
	ParseMarkdown = parseMarkdown
)

const Joiner = joiner

func KeepsJoiner(d Dialect) bool { return d.keepsJoiner }

func TakesMarkdown(d Dialect) bool { return d.markdown }
