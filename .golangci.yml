version: "2"
linters:
  default: standard
  enable:
    - misspell
    - unconvert
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A token Writer's errors are sticky, so only its last call needs a check.
      - linters: [errcheck]
        text: Error return value of `w\.(Begin|End|Key|Text|Int64|Uint64|Float|Bool|Null|Raw|Token|Encode)
      # ExtendedTags defines these tag options.
      - linters: [staticcheck]
        text: "SA5008: .*`(required|unknown)` tag option"
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
