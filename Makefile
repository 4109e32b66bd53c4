# Each target makes its own virtual environment first. It needs only Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# For test-lowest and test-newest. A Python is a version, which uv finds or fetches, or a path.
LOWEST_PYTHON ?= 3.11
NEWEST_PYTHON ?= 3.15
TESTS ?= -n auto

.PHONY: install demo test test-lowest test-newest lint docs benchmark

demo: $(VENV)/.run
	$(BIN)/rerule demo

test: $(VENV)/.test
	$(BIN)/pytest -q -rs -n auto --dist worksteal

test-lowest: RANGE_PYTHON = $(LOWEST_PYTHON)
test-lowest: RESOLUTION = lowest-direct
test-newest: RANGE_PYTHON = $(NEWEST_PYTHON)
test-newest: RESOLUTION = highest
test-lowest test-newest: test-%: $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(RANGE_PYTHON) $(VENV)/$*
	$(BIN)/uv pip install --quiet --python $(VENV)/$* --resolution $(RESOLUTION) --editable '.[test]'
	$(VENV)/$*/bin/pytest -q -rs $(TESTS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.run
	$(BIN)/python -m rerule.api.pages.reference docs/games

benchmark: $(VENV)/.test
	$(BIN)/python -m benchmarks

# All that the other targets would install, in one go.
install: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable '.[lint,test]'
	@touch $(VENV)/.run $(VENV)/.lint $(VENV)/.test

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Rerule needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(BIN)/uv: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet 'uv>=0.8'

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
