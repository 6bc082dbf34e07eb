PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-dap check-lua lint bench compile

play: .venv/game compile
	@$(BIN)/shardfall play $(ARGS)

test: lint compile
	$(BIN)/pytest -q -n auto

# The debug adapter under a real client. It needs Node.js.
test-dap: .venv/dev compile
	cd tests/dap_client && npm install --no-package-lock --silent && PYTHON=$(CURDIR)/$(BIN)/python npm test

# It needs lua-language-server.
check-lua: .venv/game
	$(BIN)/python tests/project/check_lua.py

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/game compile
	$(BIN)/python benchmarks/duels.py

# An editable install has no bytecode, and some systems forbid writing it on import.
compile: | $(BIN)/python
	@$(BIN)/python -m compileall -q ecs systems shardfall

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Shardfall needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/game: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/game
