PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# On Linux, add PyTorch's CPU index to PIP_EXTRA_INDEX_URL to spare its CUDA libraries.
TORCH ?= torch==2.13.0

.PHONY: demo test lint browser wheel-test

demo: $(VENV)/.installed
	$(BIN)/antecede resolve --to text docs/demo.txt

test: lint browser
	$(BIN)/antecede models download
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile
	$(MAKE) wheel-test

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Where this cannot install Chromium, the browser tests skip, or fail if CI is set.
browser:
	-@command -v chromium || command -v chromium-browser || { [ "$$(id -u)" = 0 ] \
		&& apt-get -qq update && DEBIAN_FRONTEND=noninteractive \
		apt-get -qq install --no-install-recommends chromium fonts-dejavu-core >/dev/null; }

wheel-test: $(VENV)/.developing
	$(BIN)/python .ci/clean_install.py

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --upgrade 'pip>=25.1'
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.developing: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet '$(TORCH)' --editable '.[train,ray,serve]' --group dev
	touch $@
