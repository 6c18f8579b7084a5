version: "2"

run:
  build-tags: [e2e, bench, lint, browser]

linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # It cannot see that an embedded extra.Slot is used through a generic interface.
      - {linters: [unused], text: '(field|type) \w+Slot is unused|\.slot is unused'}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
