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

func run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	var line commandLine
	app := &app{ctx: ctx, in: in, out: out, errOut: errOut, lang: earlyLanguage(args)}
	answered := false // by --help or --version
	parser := kong.Must(&line,
		kong.Name("arbiter"),
		kong.Description(msg.T("cli.about").In(app.lang)),
		kong.Writers(out, errOut),
		kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Help(printHelp(app.lang)),
		kong.PostBuild(translateHelp(app.lang)),
	)
	command, err := parser.Parse(versionAsCommand(args))
	if answered {
		return 0
	}
	if err != nil {
		err = explainUsage(err, app.lang)
	} else if err = app.configure(line.globals); err == nil {
		err = errors.Join(command.Run(app), app.close())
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
