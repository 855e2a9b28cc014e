PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-journeys test-install test-long lint bench

demo: .venv/installed
	$(BIN)/tenfold demo

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal

test-journeys: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal -m journey

test-install:
	PYTHON=$(PYTHON) bash tests/install.sh

test-long: .venv/installed-dev
	$(BIN)/tenfold verify --secrets 50 --seeds 500
	$(BIN)/python -m tests.mutation
	$(BIN)/pytest -n auto -m long

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.grading
	$(BIN)/python -m benchmarks.assignments
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.questions
	$(BIN)/python -m benchmarks.reference
	$(BIN)/python -m benchmarks.exams
	$(BIN)/python -m benchmarks.practice

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tenfold needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	@echo "Installing tenfold into .venv; this takes a minute or two."
	$(BIN)/pip install --quiet --editable '.[all]'
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/installed
