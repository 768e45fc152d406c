version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, lll, misspell, nilerr, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    lll:
      line-length: 120
    misspell:
      ignore-rules: [cancelled]
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*os.File).Close, (io.Closer).Close, (io.ReadCloser).Close]
    depguard: # data flows traffic → mining → trust → suite, and no stage imports a later one
      rules:
        traffic:
          files: ["**/internal/traffic/**", "!$test"]
          deny: [{pkg: goldset/internal/mining}, {pkg: goldset/internal/trust}, {pkg: goldset/internal/suite}]
        mining:
          files: ["**/internal/mining/**", "!$test"]
          deny: [{pkg: goldset/internal/trust}, {pkg: goldset/internal/suite}]
        trust:
          files: ["**/internal/trust/**", "!**/internal/trust/hooks/**", "!$test"] # the hooks also check exported files
          deny: [{pkg: goldset/internal/suite}]
        workspace:
          files: ["**/internal/workspace/**", "!$test"]
          deny: [{pkg: goldset/internal/traffic}, {pkg: goldset/internal/model}]
        command: # it and the demo call the library, and share only its plumbing
          files: ["**/cmd/goldset/**", "**/internal/demo/**", "!$test"]
          list-mode: lax
          allow: [goldset/internal/base, goldset/internal/demo]
          deny: [{pkg: goldset/internal}]
        git: # gitstore alone touches git
          files: ["$all", "!**/gitstore/**"]
          deny: [{pkg: github.com/go-git}]
formatters:
  enable: [gofmt]
