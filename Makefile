PYTHON ?= python3
PUZZLE ?= assassins
BIN := .venv/bin
WHEELS := python-sat==1.9.dev27 numpy==2.6.0rc1

.PHONY: walkthrough test lint lint-page runtime stock

walkthrough: .venv/.run
	@$(BIN)/whydoku solve $(PUZZLE)

test: .venv/.test
	$(BIN)/python -m pytest -q -n auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# These two need Node.js.
lint-page: node_modules/.installed
	npm run --silent lint

# What a static site runs on, for `whydoku play --runtime .runtime` and its tests.
runtime: .runtime/.filled

node_modules/.installed: package.json
	npm install --no-audit --no-fund --ignore-scripts
	@touch $@

.runtime/.filled: node_modules/.installed Makefile | $(BIN)/python
	rm -rf .runtime
	$(BIN)/python -m pip download --quiet --disable-pip-version-check --dest .runtime --only-binary :all: \
	  --platform pyemscripten_2026_0_wasm32 --python-version 3.14 $(WHEELS)
	cp $(addprefix node_modules/pyodide/,*.mjs *.wasm *-lock.json *.zip) node_modules/highs/build/highs.* .runtime
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@

stock: .venv/.run
	$(BIN)/python tools/stock.py .venv/stock
	$(BIN)/python tools/tutorials.py .venv/stock
