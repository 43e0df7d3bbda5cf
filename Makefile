PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

# Replies have a catalogue of their own, in assistant/replies/locale.
EXTRACT := $(BIN)/python manage.py makemessages -l en --no-location --no-obsolete --no-wrap \
	-i build -i tests -i benchmarks -i assistant/replies -i knowledge/reading -i chat.py

.PHONY: run test lint messages

run: .venv/.installed
	$(BIN)/xunjian serve --port $(PORT)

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
	cd assistant && ../$(BIN)/django-admin compilemessages
	cd training && ../$(BIN)/django-admin compilemessages

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Xunjian needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements/base.txt | $(BIN)/pip
	$(BIN)/pip install -e .
	touch $@

.venv/.installed-dev: pyproject.toml requirements/base.txt requirements/dev.txt | $(BIN)/pip
	$(BIN)/pip install -e '.[dev]'
	touch .venv/.installed $@
