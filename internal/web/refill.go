package web

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

// refill puts what was typed back into the page's form that was sent to path,
// and unfolds it. Passwords are not sent back.
func refill(page *bytes.Buffer, path string, sent url.Values) error {
	doc, err := goquery.NewDocumentFromReader(page)
	if err != nil {
		return err
	}
	for _, form := range doc.Find("form[method=post]").EachIter() {
		if !wasSent(form, path, sent) {
			continue
		}
		form.ParentsFiltered("details").SetAttr("open", "")
		fields := form.Find("[name]")
		if id := form.AttrOr("id", ""); id != "" {
			fields = fields.AddSelection(doc.Find("[form][name]").FilterFunction(func(_ int, s *goquery.Selection) bool {
				return s.AttrOr("form", "") == id
			}))
		}
		used := map[string]int{}
		for _, field := range fields.EachIter() {
			name := field.AttrOr("name", "")
			refillField(field, sent[name], used[name])
			used[name]++
		}
	}
	page.Reset()
	return html.Render(page, doc.Get(0))
}

// wasSent tells apart forms of one address by their queries and hidden fields. A version may have moved on.
func wasSent(form *goquery.Selection, path string, sent url.Values) bool {
	addresses := []string{form.AttrOr("action", "")}
	for _, button := range form.Find("[formaction]").EachIter() {
		addresses = append(addresses, button.AttrOr("formaction", ""))
	}
	return slices.ContainsFunc(addresses, func(address string) bool {
		action, err := url.Parse(address)
		if err != nil || action.Path != "" && action.Path != path {
			return false
		}
		fixed := action.Query()
		for _, hidden := range form.Find("input[type=hidden]").EachIter() {
			fixed.Set(hidden.AttrOr("name", ""), hidden.AttrOr("value", ""))
		}
		for name := range fixed {
			movesOn := strings.HasSuffix(name, "version") || strings.HasPrefix(name, wasField) || name == onceField || name == readField
			if !movesOn && !slices.Contains(sent[name], fixed.Get(name)) {
				return false
			}
		}
		return true
	})
}

// refillField fills the nth field of its name.
func refillField(field *goquery.Selection, values []string, nth int) {
	mark := func(s *goquery.Selection, attribute, value string) {
		s.RemoveAttr(attribute)
		if slices.Contains(values, value) {
			s.SetAttr(attribute, "")
		}
	}
	switch {
	case field.Is("[type=checkbox], [type=radio]"):
		mark(field, "checked", field.AttrOr("value", "on"))
	case nth >= len(values), field.Is("button, [type=hidden], [type=password], [type=file]"):
	case field.Is("select"):
		if !field.Is("[multiple]") {
			values = values[nth : nth+1]
		}
		for _, option := range field.Find("option").EachIter() {
			mark(option, "selected", option.AttrOr("value", option.Text()))
		}
	case field.Is("textarea"):
		field.SetText(values[nth])
	default:
		field.SetAttr("value", values[nth])
	}
}
