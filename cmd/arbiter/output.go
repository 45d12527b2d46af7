package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"

	"arbiter/internal/msg"
)

// say prints a line for a person. Under --json it goes to standard error.
func (a *app) say(text msg.Text) {
	out := a.out
	if a.json {
		out = a.errOut
	}
	fmt.Fprintln(out, printable(text.In(a.lang)))
}

// note prints for the GM alone, where it stays out of text that is piped on.
func (a *app) note(text msg.Text) { fmt.Fprintln(a.errOut, printable(text.In(a.lang))) }

// report prints value under --json, and otherwise the line.
func (a *app) report(value any, line msg.Text) error {
	if a.json {
		return a.printJSON(value)
	}
	a.say(line)
	return nil
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printable keeps a stranger's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// timeText words a time in a board's zone, alike in both languages.
func timeText(t time.Time, zone *time.Location) string { return msg.Moment(t.In(zone)).EN }

// warn prints warnings, and returns them for JSON.
func (a *app) warn(warnings []msg.Text) []string {
	told := []string{}
	for _, w := range warnings {
		told = append(told, w.In(a.lang))
		a.note(w)
	}
	return told
}

// notice prints a note, unless its text is empty.
func (a *app) notice(text msg.Text) {
	if !text.IsZero() {
		a.note(text)
	}
}
