package guess

import "strings"

// spaced parts "postBody" and "post-body" alike into "post body".
func spaced(name string) string {
	isUpper := func(i int) bool { return i >= 0 && 'A' <= name[i] && name[i] <= 'Z' }
	isLower := func(i int) bool { return i >= 0 && i < len(name) && 'a' <= name[i] && name[i] <= 'z' }
	var out []byte
	for i := range len(name) {
		if !isUpper(i) && !isLower(i) {
			continue
		}
		if goesOn := isUpper(i-1) || isLower(i-1) && isLower(i); !goesOn && out != nil {
			out = append(out, ' ')
		}
		out = append(out, name[i])
	}
	return strings.ToLower(string(out))
}

func lettersOf(name string) string { return strings.ReplaceAll(spaced(name), " ", "") }

// vocabulary is what a label may hold, with a space where a word must begin or end. It is asked too often to be a regexp.
type vocabulary []string

// words reads a list such as "reply|*post", where a star stands for any letters.
func words(choices string) (v vocabulary) {
	for word := range strings.SplitSeq(choices, "|") {
		v = append(v, strings.TrimSuffix(strings.TrimPrefix(" "+word+" ", " *"), "* "))
	}
	return v
}

// in reports whether the label has one of the words.
func (v vocabulary) in(label string) bool {
	label = " " + label + " "
	for _, word := range v {
		if strings.Contains(label, word) {
			return true
		}
	}
	return false
}
