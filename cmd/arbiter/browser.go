package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"arbiter/internal/config"
	"arbiter/internal/msg"
)

// doubleClick is what Arbiter does when it is given no arguments: it serves, and opens the desk.
func doubleClick(ctx context.Context) int {
	code := exitFailed
	if err := goHome(); err != nil {
		fmt.Fprintln(os.Stderr, err)
	} else {
		code = run(ctx, []string{"serve", "--open"}, os.Stdin, os.Stdout, os.Stderr)
	}
	if code != 0 && ctx.Err() == nil && runtime.GOOS == "windows" {
		// The window would close, with the error unread.
		fmt.Fprintln(os.Stderr, msg.T("serve.press-enter").In(earlyLanguage(nil)))
		bufio.NewScanner(os.Stdin).Scan()
	}
	return code
}

// goHome moves to the folder of the settings and the database. A double click may start Arbiter in any other.
func goHome() error {
	if os.Getenv("ARBITER_CONFIG") != "" {
		return nil
	}
	return os.Chdir(config.FindFolders().Home())
}

func openBrowser(a *app, address string) {
	opener := exec.Command("xdg-open", address)
	switch runtime.GOOS {
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	case "darwin":
		opener = exec.Command("open", address)
	}
	if err := opener.Start(); err != nil {
		a.say(msg.T("serve.no-browser", "url", address))
		return
	}
	go func() { _ = opener.Wait() }() // the address is on the screen in any case
}
