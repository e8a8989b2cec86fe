PYTHON ?= python3
VENV ?= .venv
PI ?= zero
CUTS ?= 3
SEED ?= $(shell date +%s)
LIST ?= build/packages.txt
BIN := $(VENV)/bin

.PHONY: setup sim test browser-test card card-test card-sources lint pictures bench soak wiring case case-picture

setup: $(VENV)/installed

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

sim: setup
	$(BIN)/rollbox sim

test: setup
	$(BIN)/python -m pytest -q -n auto

browser-test: setup
	$(BIN)/python -m pip install --quiet --disable-pip-version-check playwright 'websockets>=15'
	$(BIN)/python -m pytest -q tests/browser

card: setup
	$(BIN)/python systemd/make_card.py build

card-sources: setup
	$(BIN)/python systemd/make_card.py build --sources "$(LIST)"

card-test: card
	$(BIN)/python -m pytest -q -rP tests/card --cuts $(CUTS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pictures: setup
	$(BIN)/python -m tests.pictures
	$(BIN)/python -m firmware_py.sheet_editor >docs/sheets-gm.html

bench: setup
	$(BIN)/python -m tests.bench

soak: export ROLLBOX_SEED := $(SEED)
soak: setup
	$(BIN)/python -m tests.soak --seed $(ROLLBOX_SEED)
	$(BIN)/python -m tests.damage --seed $(ROLLBOX_SEED)
	$(BIN)/python -m tests.card_faults
	ROLLBOX_EFFORT=4 $(BIN)/python -m pytest -q tests/firmware_py/test_random_keys.py \
		tests/firmware_py/test_five_rules.py tests/firmware_py/test_sum_of_edits.py tests/stick/test_two_boxes.py

wiring: setup
	$(BIN)/python -m pip install --quiet wireviz==0.4.1
	$(BIN)/wireviz -f s docs/build/wiring.yml docs/build/power.yml

case:
	$(PYTHON) docs/build/make_case.py build/case --pi $(PI)

case-picture:
	xvfb-run -a openscad -o docs/build/case.png --imgsize=800,620 --camera=105,85,45,48,0,14,660 \
		--colorscheme=Tomorrow docs/build/case.scad
