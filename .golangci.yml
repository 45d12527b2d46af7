version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, lll, nilerr, nolintlint, rowserrcheck, sqlclosecheck, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    lll:
      line-length: 140
  exclusions:
    rules:
      # Patterns, SQL, SVG and the tests' sample posts read better unbroken.
      - { linters: [lll], source: '`|strings\.Fields\(' }
      - { linters: [lll], path: '_test\.go$' }
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
