# Needs only Python 3.11 to 3.13. Choose one with `make PYTHON=/path/to/python3`.
PYTHON ?= python3 python3.13 python3.12 python3.11
BIN := .venv/bin
INSTALLED := .venv/.installed
IS_SUPPORTED := import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))

.PHONY: install demo down test test-services check docs bench lock

install: $(INSTALLED)

$(BIN)/pip:
	@for python in $(PYTHON); do \
	    if "$$python" -c '$(IS_SUPPORTED)' 2>/dev/null; then exec "$$python" -m venv .venv; fi; \
	done; \
	echo "mapslake needs Python 3.11, 3.12 or 3.13 with its venv module (Debian: python3-venv)." >&2; \
	echo "Tried: $(PYTHON). Install one, or name it: make PYTHON=/path/to/python3" >&2; \
	exit 1

# Every Airflow task pays for its imports, so bytecode is compiled now, on all cores.
$(INSTALLED): requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv (a few minutes the first time)..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile \
	    --requirement requirements.txt --editable .
	@$(BIN)/python -W ignore -m compileall -qq -j 0 -x '/tests/' .venv/lib mapslake || true
	@touch $@

demo: install
	@$(BIN)/mapslake demo $(if $(MIRROR),--mirror "$(MIRROR)")

down: install
	@MAPSLAKE_DATA=.demo MAPSLAKE_MIRROR= $(BIN)/mapslake down

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-services: install
	$(BIN)/pytest -m services

check: install
	$(BIN)/python -m pip check --disable-pip-version-check
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/mapslake lint

docs: install
	$(BIN)/python -m mapslake.registry.page

bench: install
	$(BIN)/python -m benchmarks --mirror "$(or $(MIRROR),$(MAPSLAKE_TEST_SHARED:%=%/data),../shared/data)" $(ONLY)

# Keeps the versions already locked. `make lock UPGRADE=1` moves to the newest.
lock: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
	    --no-annotate --custom-compile-command "make lock" --output-file requirements.txt \
	    $(if $(UPGRADE),--upgrade)
