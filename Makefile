PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

# Each package has a catalogue in its own locale/. That of replies is kept by hand.
EXTRACT := $(BIN)/python manage.py makemessages -l en --no-location --no-obsolete --no-wrap \
	-i build -i tests -i benchmarks -i assistant/replies -i knowledge/reading -i chat.py

.PHONY: run stack test lint messages

run: .venv/.installed
	$(BIN)/xunjian serve --port $(PORT)

# Needs PostgreSQL and Redis, and for Neo4j, Java and Maven. OPTIONS=--help lists the rest.
stack: .venv/.installed-production
	exec $(BIN)/python -m deploy.stack --port $(PORT) $(OPTIONS)

test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext. Run it, translate the new entries in the .po files, and run it again.
messages: .venv/.installed
	$(EXTRACT) -d django
	$(EXTRACT) -d djangojs
	$(BIN)/django-admin compilemessages --ignore .venv --ignore build

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Xunjian needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements/base.txt | $(BIN)/pip
	$(BIN)/pip install -e .
	touch $@

.venv/.installed-production: pyproject.toml requirements/base.txt requirements/production.txt | $(BIN)/pip
	$(BIN)/pip install -e '.[production]'
	touch .venv/.installed $@

.venv/.installed-dev: pyproject.toml $(wildcard requirements/*.txt) | $(BIN)/pip
	$(BIN)/pip install -e '.[production,dev]'
	touch .venv/.installed .venv/.installed-production $@
