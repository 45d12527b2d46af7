package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"

	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

// version is set by make dist. Other builds have what Go took from the checkout.
var version string

type versionCommand struct{}

func (c *versionCommand) Run(a *app) error {
	built := version
	if info, ok := debug.ReadBuildInfo(); ok {
		built = cmp.Or(built, info.Main.Version)
	}
	built, platform := cmp.Or(built, "(devel)"), runtime.GOOS+"/"+runtime.GOARCH
	return a.report(publicjson.Version{
		Version: built, Go: runtime.Version(), Platform: platform,
	}, msg.Raw(fmt.Sprintf("arbiter %s (%s, %s)", built, runtime.Version(), platform)))
}

// versionAsCommand reads --version as the command where it stands before any
// other. It cannot be a global flag, since the drafts have one of that name.
func versionAsCommand(args []string) []string {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--version":
			return slices.Concat(args[:i], []string{"version"}, args[i+1:])
		case arg == "--config", arg == "--lang":
			i++
		case arg == "" || arg[0] != '-':
			return args
		}
	}
	return args
}
