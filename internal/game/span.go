package game

// Span is a part of a tag's text, in bytes, with what the reader made of it.
type Span struct {
	From int `json:"from"`
	To   int `json:"to"`
	Use  Use `json:"use"`
}

// Use is what became of some words.
type Use string

// The uses.
const (
	Understood Use = "understood"
	// Description changes nothing in the ruling.
	Description Use = "description"
	// LeftOver might have changed it, and is a doubt.
	LeftOver Use = "left-over"
)

// Alias is a word of the table's own, and the name of what it means.
type Alias struct {
	Word  string `json:"word"`
	Means string `json:"means"`
}
