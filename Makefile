PYTHON ?= python3
BIN := .venv/bin
# The requirements say which packages are needed, and the lock file says which version of each.
INSTALL := $(BIN)/pip install --constraint requirements.lock
# For another run: make train ARGS="road --out runs/rider --minutes 2"
ARGS ?= rink --out runs/$(shell date +%Y-%m-%d-%H%M%S)

.PHONY: run train test lint lock clean

run: .venv/.installed
	$(BIN)/python main.py

train: .venv/.installed-train
	$(BIN)/python main.py train $(ARGS)

test: .venv/.installed-dev
	$(BIN)/python -m pytest -n 2 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Moves every package to its newest allowed version. Run `make lint test` afterwards.
lock: .venv/.installed-dev
	$(BIN)/uv pip compile --universal --upgrade --python-version 3.11 --no-annotate --quiet \
		--custom-compile-command "make lock" --output-file requirements.lock \
		requirements.txt requirements-train.txt requirements-dev.txt

clean:
	rm -rf .cache .mypy_cache .pytest_cache .ruff_cache .import_linter_cache .hypothesis

.venv/.installed: requirements.txt requirements.lock
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) -r requirements.txt
	touch $@

# The locked torch, or else the newest that this computer can have.
.venv/.installed-train: .venv/.installed requirements-train.txt
	$(INSTALL) -r requirements-train.txt || $(BIN)/pip install -r requirements-train.txt
	touch $@

.venv/.installed-dev: .venv/.installed requirements-dev.txt
	$(INSTALL) -r requirements-dev.txt
	touch $@
