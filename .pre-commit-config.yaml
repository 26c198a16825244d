# Run `make lint` once, which installs these, and then `.venv/bin/pre-commit install`.
repos:
  - repo: local
    hooks:
      - id: dbt-parse
        name: dbt parse
        entry: .venv/bin/dbt --quiet parse --profiles-dir profiles --target demo
        language: system
        files: \.(sql|yml|md|csv)$
        pass_filenames: false
      - id: sqlfluff
        name: sqlfluff
        entry: .venv/bin/sqlfluff lint
        language: system
        files: ^(models|analyses|tests/data)/.*\.sql$
        require_serial: true
      - id: ruff
        name: ruff
        entry: .venv/bin/ruff check
        language: system
        types: [python]
