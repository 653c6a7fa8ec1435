PYTHON ?= python3
BIN := .venv/bin
# For another run: make train ARGS="road --out runs/rider --minutes 2"
ARGS ?= rink --out runs/$(shell date +%Y-%m-%d-%H%M%S)

.PHONY: run train test lint clean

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

clean:
	rm -rf .cache .mypy_cache .pytest_cache .ruff_cache .import_linter_cache .hypothesis

.venv/.installed: requirements.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	touch $@

# The torch that the tests use, where this computer can have it.
.venv/.installed-train: .venv/.installed requirements-train.txt
	$(BIN)/pip install -r requirements-train.txt -c requirements-dev.txt \
		|| $(BIN)/pip install -r requirements-train.txt
	touch $@

.venv/.installed-dev: .venv/.installed requirements-dev.txt
	$(BIN)/pip install -r requirements-dev.txt
	touch $@
