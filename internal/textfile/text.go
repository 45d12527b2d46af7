package textfile

// Text returns the file as it was decoded: with any repairs that it needed.
func (d *Document) Text() string { return d.text }
