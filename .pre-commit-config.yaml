# The hooks use the tools in .venv and node_modules, so their versions are the locked ones.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        types: [python]
        pass_filenames: false
      - id: javascript
        name: ESLint and tsc
        entry: npm run --silent check
        language: system
        types: [javascript]
        pass_filenames: false
      - id: imports
        name: imports run one way
        entry: .venv/bin/lint-imports
        language: system
        types: [python]
        pass_filenames: false
