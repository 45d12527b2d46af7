package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/testkit/needs"
	"arbiter/internal/testkit/scenario"
)

var (
	shellBlock  = regexp.MustCompile("(?s)```sh\n(.*?)```")
	commandText = regexp.MustCompile(`(?m)^(?:\./)?arbiter (.*)$`)
	shellWord   = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
)

// commandsOf returns the arguments of each call of the program in a page's shell blocks.
func commandsOf(t *testing.T, page string) (commands [][]string) {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
		for _, line := range commandText.FindAllStringSubmatch(strings.ReplaceAll(block[1], "\\\n", " "), -1) {
			var args []string
			for _, word := range shellWord.FindAllString(line[1], -1) {
				if strings.ContainsAny(word[:1], "#|<>") {
					break
				}
				args = append(args, strings.Trim(word, `'"`))
			}
			if args != nil { // with none it opens the desk
				commands = append(commands, args)
			}
		}
	}
	return commands
}

func TestEveryCommandInTheManualIsOneThatExists(t *testing.T) {
	checked := 0
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		pages, _ := filepath.Glob(filepath.Join(needs.Root(t), pattern)) // the patterns are sound
		for _, page := range pages {
			for _, args := range commandsOf(t, page) {
				if _, err := kong.Must(&commandLine{}).Parse(versionAsCommand(args)); err != nil {
					t.Errorf("%s: %v: %v", filepath.Base(page), args, err)
				}
				checked++
			}
		}
	}
	if checked == 0 {
		t.Error("found no commands")
	}
}

func TestTheREADMEsRoundPlaysAsWritten(t *testing.T) {
	for page, gm := range map[string]string{"README.md": "Keeper", "README.ru.md": "Хранитель"} {
		t.Run(page, func(t *testing.T) {
			scenario.Docs(t, page, "percent", "docs/examples/percent.cast.toml")

			forum, url := forumWithTopic(t)
			forum.AddPost(1, gm, "The guns open up.")
			forum.AddPost(1, "orson", "[action]Rally the fishermen; Charisma ×2; skill Command; shelling[/action]")
			here := strings.NewReplacer("https://forum.example/viewtopic.php?t=12", url+localforum.TopicPath(1), "docs/", needs.Root(t)+"/docs/")
			printed := ""
			for _, args := range commandsOf(t, filepath.Join(needs.Root(t), page)) {
				if args[0] == "demo" {
					continue // it serves until it is stopped
				}
				for i := range args {
					args[i] = here.Replace(args[i])
				}
				printed += prints(t, "", args...)
			}
			if got := statuses(t); got != "1:approved" || !strings.Contains(printed, "39%") {
				t.Errorf("drafts: %s\n%s", got, printed)
			}
		})
	}
}
