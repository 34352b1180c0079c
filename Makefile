PYTHON ?= python3
PUZZLE ?= assassins
BIN := .venv/bin

.PHONY: walkthrough test lint stock

walkthrough: .venv/.run
	@$(BIN)/whydoku solve $(PUZZLE)

test: .venv/.test
	$(BIN)/python -m pytest -q -n auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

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
