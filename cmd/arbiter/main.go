// Arbiter watches play-by-post forum topics and drafts the game master's replies.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // Windows has no zone database

	"github.com/alecthomas/kong"

	"arbiter/internal/msg"
)

// Exit codes.
const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var code int
	if len(os.Args) > 1 {
		code = run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	} else {
		code = doubleClick(ctx)
	}
	stop()
	os.Exit(code)
}

// usageError marks a failure that is the command line's fault.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// command is a leaf of commandLine.
type command interface{ Run(*app) error }

// parse returns the command that args name, or nil if they asked only for help.
// Nothing that it returns holds on to the parser, which is large, while a daemon runs.
func (a *app) parse(args []string) (command, globals, error) {
	var line commandLine
	answered := false // by --help
	parser := kong.Must(&line,
		kong.Name("arbiter"),
		kong.Description(msg.T("cli.about").In(a.lang)),
		kong.Writers(a.out, a.errOut),
		kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Help(printHelp(a.lang)),
		kong.PostBuild(translateHelp(a.lang)),
	)
	parsed, err := parser.Parse(versionAsCommand(args))
	switch {
	case answered:
		return nil, globals{}, nil
	case err != nil:
		return nil, globals{}, explainUsage(err, a.lang)
	}
	a.commandName = parsed.Selected().Name
	return parsed.Selected().Target.Addr().Interface().(command), line.globals, nil
}

func run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	app := &app{ctx: ctx, in: in, out: out, errOut: errOut, lang: earlyLanguage(args)}
	command, flags, err := app.parse(args)
	if command != nil {
		if err = app.configure(flags); err == nil {
			err = errors.Join(command.Run(app), app.close())
		}
	}
	if err == nil {
		return 0
	}
	fmt.Fprintln(errOut, printable(msg.Explain(err).In(app.lang)))
	if errors.As(err, &usageError{}) {
		return exitUsage
	}
	return exitFailed
}
