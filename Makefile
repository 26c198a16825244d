# Each target sets up .venv with what it needs. The README explains them.
PYTHON ?= python3
BIN := .venv/bin

ifdef LOGS
TARGET ?= duckdb
# The path goes through the environment, so that no character in it needs quoting.
export LAKEFLOW_LOGS := $(value LOGS)
VARS := --vars '{lakeflow_sources: [{files: "{{ env_var(\"LAKEFLOW_LOGS\") }}"}]}'
endif
TARGET ?= demo
DBT_FLAGS := --profiles-dir profiles --target $(TARGET) $(VARS)
ADAPTER := .venv/$(if $(filter spark databricks,$(TARGET)),$(TARGET),duckdb).installed

.PHONY: build command report docs test pytest test-quick lint bench generated

build: $(ADAPTER) $(BIN)/lakeflow-monitor
	@$(BIN)/python -m tools.check_seeds
	$(BIN)/dbt build $(DBT_FLAGS)
	@echo
	@$(BIN)/dbt --quiet run-operation show_health $(DBT_FLAGS)

# The command alone, with all its extras.
command: $(ADAPTER) .venv/report.installed $(BIN)/lakeflow-monitor

# The sample and LOGS are built first. Any other target is only read.
report: command $(if $(or $(LOGS),$(filter demo,$(TARGET))),build)
	$(BIN)/lakeflow-monitor report --output build/report.html $(DBT_FLAGS)

docs: .venv/duckdb.installed
	@$(BIN)/python -m tools.check_seeds
	$(BIN)/dbt --quiet build --profiles-dir profiles --target demo
	$(BIN)/dbt --quiet docs generate --static --profiles-dir profiles --target demo
	@$(BIN)/python -m tools.docs_site

test: .venv/dev.installed
	@command -v java >/dev/null || { echo "The Spark tests need Java 17. Install it, or run: make test-quick"; exit 1; }
	$(MAKE) --no-print-directory -j2 lint pytest

pytest: .venv/dev.installed
	$(BIN)/pytest -n 2 --dist loadgroup --durations 10

test-quick: .venv/dev.installed
	$(BIN)/pytest -n 2 --dist loadgroup -m "not spark and not slow"

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/dbt --quiet run --profiles-dir profiles --target demo
	$(BIN)/sqlfluff lint models analyses tests/data
	$(BIN)/sqlfluff lint resources --templater raw --dialect databricks

bench: .venv/dev.installed
	$(BIN)/python -m tools.bench $(BENCH)

# The sample and the dashboard's JSON, from their sources.
generated: .venv/duckdb.installed
	$(BIN)/python -m tools.simulator.sample
	$(BIN)/python -m tools.dashboard

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Editable, so that the command and the dbt package are always of one revision.
$(BIN)/lakeflow-monitor: pyproject.toml .venv/command.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --editable .
	@touch $@

.venv/%.installed: requirements/%.txt requirements/constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r $< -c requirements/constraints.txt
	@touch $@
