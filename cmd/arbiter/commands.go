package main

import (
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"arbiter/internal/msg"
)

// commandLine lists the commands. Help texts are catalogue keys.
type commandLine struct {
	globals

	Demo     demoCommand     `cmd:"" help:"cli.demo"`
	Watch    watchCommand    `cmd:"" help:"cli.watch"`
	Sync     syncCommand     `cmd:"" help:"cli.sync"`
	Serve    serveCommand    `cmd:"" help:"cli.serve"`
	Status   statusCommand   `cmd:"" help:"cli.status"`
	Drafts   draftsCommand   `cmd:"" help:"cli.drafts"`
	Cast     castCommand     `cmd:"" help:"cli.cast"`
	Campaign campaignCommand `cmd:"" help:"cli.campaign"`
	Episode  episodeCommand  `cmd:"" help:"cli.episode"`
	Battle   battleCommand   `cmd:"" help:"cli.battle"`
	Moderate moderateCommand `cmd:"" help:"cli.moderate"`
	Section  sectionCommand  `cmd:"" help:"cli.section"`
	Publish  publishCommand  `cmd:"" help:"cli.publish"`
	Read     readCommand     `cmd:"" help:"cli.read"`
	Try      tryCommand      `cmd:"" help:"cli.try"`
	Roll     rollCommand     `cmd:"" help:"cli.roll"`
	Odds     oddsCommand     `cmd:"" help:"cli.odds"`
	Verify   verifyCommand   `cmd:"" help:"cli.verify"`
	Rules    rulesCommand    `cmd:"" help:"cli.rules"`
	Archive  archiveCommand  `cmd:"" help:"cli.archive"`
	Import   importCommand   `cmd:"" help:"cli.import"`
	Search   searchCommand   `cmd:"" help:"cli.search"`
	Backup   backupCommand   `cmd:"" help:"cli.backup"`
	Doctor   doctorCommand   `cmd:"" help:"cli.doctor"`
}

type globals struct {
	Config string `help:"cli.config" placeholder:"FILE" env:"ARBITER_CONFIG"`
	JSON   bool   `help:"cli.json" name:"json"`
	Lang   string `help:"cli.lang" placeholder:"ru|en" enum:",ru,en" default:"" env:"ARBITER_LANG"`
}

// earlyLanguage finds the language for help and usage errors, which come
// before flags and the config are read.
func earlyLanguage(args []string) msg.Lang {
	lang := msg.Lang(os.Getenv("ARBITER_LANG"))
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, "--lang="); ok {
			lang = msg.Lang(value)
		} else if arg == "--lang" && i+1 < len(args) {
			lang = msg.Lang(args[i+1])
		}
	}
	if !lang.Valid() {
		return msg.RU
	}
	return lang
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
