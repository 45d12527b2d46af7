version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, nilerr, nolintlint, rowserrcheck, sqlclosecheck, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
