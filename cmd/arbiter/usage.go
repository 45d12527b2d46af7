package main

import (
	"cmp"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"

	"arbiter/internal/config"
	"arbiter/internal/msg"
)

// earlyLanguage finds the language for help and usage errors, which come before the flags are read.
func earlyLanguage(args []string) msg.Lang {
	if lang := msg.Lang(earlyFlag(args, "--lang", "ARBITER_LANG")); lang.Valid() {
		return lang
	}
	settings, _ := config.Load(earlyFlag(args, "--config", "ARBITER_CONFIG")) // its faults are reported later
	return settings.Language
}

func earlyFlag(args []string, flag, variable string) (value string) {
	for i, arg := range args {
		if given, ok := strings.CutPrefix(arg, flag+"="); ok {
			value = given
		} else if arg == flag && i+1 < len(args) {
			value = args[i+1]
		}
	}
	return cmp.Or(value, os.Getenv(variable))
}

func translateHelp(lang msg.Lang) func(*kong.Kong) error {
	return func(k *kong.Kong) error {
		k.Model.HelpFlag.Help = "cli.help"
		return kong.Visit(k.Model, func(node kong.Visitable, next kong.Next) error {
			switch n := node.(type) {
			case *kong.Node:
				n.Help = msg.T(n.Help).In(lang)
			case *kong.Value:
				n.Help = msg.T(n.Help).In(lang)
				if n.Flag != nil && n.Flag.Group != nil {
					n.Flag.Group.Title = msg.T(n.Flag.Group.Key).In(lang)
				}
			}
			return next(nil)
		})
	}
}

// kongPhrase is something that kong can only say in English. Its groups are the message's {a}, {b} and {c}.
type kongPhrase struct{ pattern, key string }

var helpPhrases = []kongPhrase{
	{`(?m)^Usage:`, "usage.usage"},
	{`(?m)^Flags:$`, "usage.flags"},
	{`(?m)^Commands:$`, "usage.commands"},
	{`(?m)^Arguments:$`, "usage.arguments"},
	{`Run\s+"(.+) --help"\s+for\s+more\s+information(?:\s+on\s+a\s+command)?\.`, "usage.more"},
	{`<command>`, "usage.command"},
	{`\[flags\]`, "usage.any-flags"},
}

var errorPhrases = []kongPhrase{
	{`^unknown flag ([^\s,]+)`, "usage.unknown-flag"},
	{`^unexpected argument`, "usage.unexpected"},
	{`, did you mean (?:one of )?(.+)\?$`, "usage.near"},
	{`^missing flags: `, "usage.missing-flags"},
	{`^(?:expected|missing positional arguments) ("?<.+)$`, "usage.missing"},
	{`^expected (?:one of )?(".+)$`, "usage.which-command"},
	{`^(\S+) must be one of (?:"",)?(.+) but got (".*")`, "usage.not-listed"},
	{`expected a valid \d+ bit u?int but got (".*")`, "usage.not-number"},
	{`(?:expected \S+ value but got "EOL".*|missing value, expecting .*)$`, "usage.no-value"},
	{`expected \S+ value but got (".*?") \(.*; perhaps try (.+)\?$`, "usage.flag-for-value"},
	{`expected "<key>=<value>" but got (".*")`, "usage.not-pair"},
	{`^(\S+) and (\S+) can't be used together`, "usage.not-together"},
}

func reword(text string, phrases []kongPhrase, lang msg.Lang) string {
	for _, phrase := range phrases {
		pattern := regexp.MustCompile(phrase.pattern)
		text = pattern.ReplaceAllStringFunc(text, func(found string) string {
			groups := append(pattern.FindStringSubmatch(found), "", "", "")
			return msg.T(phrase.key, "a", groups[1], "b", groups[2], "c", groups[3]).In(lang)
		})
	}
	return text
}

func printHelp(lang msg.Lang) kong.HelpPrinter {
	return func(options kong.HelpOptions, ctx *kong.Context) error {
		var english strings.Builder
		out := ctx.Stdout
		ctx.Stdout = &english
		err := kong.DefaultHelpPrinter(options, ctx)
		ctx.Stdout = out
		if err == nil {
			_, err = io.WriteString(out, reword(english.String(), helpPhrases, lang))
		}
		return err
	}
}

func explainUsage(err error, lang msg.Lang) error {
	return usageError{msg.Err("cli.usage", "cause", reword(err.Error(), errorPhrases, lang))}
}
