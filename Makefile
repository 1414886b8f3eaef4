PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# Tests often wait for a page or a timer, so even two cores have work for four.
WORKERS ?= 4
PYTEST := $(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder
TYPES := src/seeno/web/static/js/core/shapes.d.ts
DESCRIBE := $(BIN)/python -m seeno.web.description | node tools/client-types.mjs
# axe-core and linkedom come from npm. Without npm the tests still run, and say what they left out.
NPM := $(if $(shell command -v npm),node_modules/.package-lock.json)

# Otherwise each of the many processes that the tests start compiles Seeno's source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run pocket test test-pocket test-bounds lint types lock setup

run: .venv/.run
	$(BIN)/seeno $(ARGS)

pocket: .venv/.run
	$(BIN)/seeno pocket $(or $(FOLDER),dist/pocket) $(ARGS)

test: setup
	$(PYTEST) -m "not pocket" $(ARGS)

# The browser tests again, in the pocket site with its host stopped, and that site's own tests.
test-pocket: setup
	$(PYTEST) -m pocket $(ARGS)

# Compiled code checks no index, so a stray one would otherwise go unseen.
test-bounds: .venv/.dev
	NUMBA_BOUNDSCHECK=1 $(PYTEST) tests/kernels --ignore tests/kernels/test_jit.py

lint: .venv/.dev node_modules/.package-lock.json
	$(DESCRIBE) | diff -u $(TYPES) - || { echo "$(TYPES) is out of date: run 'make types'."; exit 1; }
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx tsc
	npx biome ci --error-on-warnings

types: .venv/.dev node_modules/.package-lock.json
	$(DESCRIBE) > $(TYPES)

setup: .venv/.dev $(NPM)

lock: .venv/.dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev \
		--no-header --no-annotate --output-file constraints.txt pyproject.toml

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Seeno needs Python 3.11 or newer: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Seeno into .venv (about a minute, once)..."
	$(INSTALL) .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.run

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
