package desk

// Progress is how far this process's first read of a topic has come, in pages.
type Progress struct{ Page, Pages int }

// Progress is zero until the first page has been read.
func (d *Desk) Progress(episode int64) Progress {
	stored, _ := d.progress.Load(episode)
	progress, _ := stored.(Progress)
	return progress
}
