version: 2
project_name: goldset

before:
  hooks:
    - go run -tags manual ./cmd/goldset write-manual build

builds:
  - main: ./cmd/goldset
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X goldset.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - LICENSE
      - CHANGELOG.md
      - docs/*
      - internal/traffic/redact/words/public/NOTICE
      - examples/*.jsonl
      - examples/*.py
      - examples/*.js
      - src: build/completions/*
        dst: completions
      - src: build/man/*
        dst: man

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ incpatch .Version }}-dev+{{ .ShortCommit }}"

changelog:
  disable: true
