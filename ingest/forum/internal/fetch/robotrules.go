package fetch

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const robotName = "Arbiter"

// robotRules are what a robots.txt says to Arbiter, by RFC 9309. The zero value allows everything.
type robotRules struct {
	rules []robotRule
	delay time.Duration
}

type robotRule struct {
	pattern string
	allows  bool
}

// parseRobots joins the groups that name Arbiter or, if none does, those for "*". It skips what it cannot read.
func parseRobots(file string) robotRules {
	var own, common robotRules
	var group []*robotRules
	named, pastAgents := false, false
	for _, line := range strings.FieldsFunc(strings.TrimPrefix(file, "\ufeff"), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		switch key {
		case "user-agent":
			if pastAgents {
				group, pastAgents = nil, false
			}
			if product, _, _ := strings.Cut(strings.ReplaceAll(value, "/", " "), " "); strings.EqualFold(product, robotName) {
				group, named = append(group, &own), true
			} else if product == "*" {
				group = append(group, &common)
			}
		case "allow", "disallow":
			pastAgents = true
			for _, g := range group {
				if value != "" {
					g.rules = append(g.rules, robotRule{evenlyEscaped(value), key == "allow"})
				}
			}
		case "crawl-delay":
			seconds, _ := strconv.ParseFloat(value, 64)
			for _, g := range group {
				if seconds > 0 {
					g.delay = cmp.Or(g.delay, time.Duration(min(seconds, longestCrawl.Seconds())*float64(time.Second)))
				}
			}
		}
	}
	if named {
		return own
	}
	return common
}

// allow goes by the longest rule that matches. Of two as long, the one that allows wins.
func (r robotRules) allow(u *url.URL) bool {
	address := literalMarks.Replace(evenlyEscaped(u.RequestURI()))
	best := robotRule{allows: true}
	for _, rule := range r.rules {
		outranks := len(rule.pattern) > len(best.pattern) || len(rule.pattern) == len(best.pattern) && rule.allows
		if outranks && rule.matches(address) {
			best = rule
		}
	}
	return best.allows || address == "/robots.txt"
}

// literalMarks writes an address's own * and $ as a rule has to.
var literalMarks = strings.NewReplacer("*", "%2A", "$", "%24")

// matches reads * as any run of characters, and a closing $ as the end of the address.
func (r robotRule) matches(address string) bool {
	pattern, toEnd := strings.CutSuffix(r.pattern, "$")
	parts := strings.Split(strings.ReplaceAll(pattern, "$", "%24"), "*")
	rest, found := strings.CutPrefix(address, parts[0])
	for i := 1; found && i < len(parts); i++ {
		if toEnd && i == len(parts)-1 {
			return strings.HasSuffix(rest, parts[i])
		}
		_, rest, found = strings.Cut(rest, parts[i])
	}
	return found && (!toEnd || rest == "")
}

// evenlyEscaped gives each character one spelling: escaped if it is not ASCII, and bare if it never needs escaping.
func evenlyEscaped(path string) string {
	const unreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~"
	var out []byte
	for i := 0; i < len(path); i++ {
		c := path[i]
		escape := c <= ' ' || c > '~'
		if c == '%' && i+2 < len(path) {
			if code, err := strconv.ParseUint(path[i+1:i+3], 16, 8); err == nil {
				c, i = byte(code), i+2
				escape = strings.IndexByte(unreserved, c) < 0
			}
		}
		if escape {
			out = fmt.Appendf(out, "%%%02X", c)
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}
