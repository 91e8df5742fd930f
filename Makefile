# Every target does its own set-up, given Python 3.11 or later, make and a network.

PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin
PINNED := --quiet --constraint requirements.txt

.PHONY: help demo up test lint format tools wheel lock

help: ## List the targets
	@sed -n 's/^\([a-z]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "  make %-8s %s\n", $$1, $$2 }'

demo: .venv/runtime.done ## Start everything, with sample sites and runs (ARGS="--port 9000")
	@$(BIN)/hansel doctor --fetch
	@exec $(BIN)/hansel demo $(ARGS)

up: .venv/runtime.done ## Start everything, without the samples
	@exec $(BIN)/hansel up $(ARGS)

# The tests start many processes, so bytecode is cached whatever the environment says.
test: lint ## Lint, check types and run the tests (ARGS="tests/api -x")
	$(BIN)/hansel doctor --fetch
	PATH="$(CURDIR)/.venv/tools/bin:$$PATH" PYTHONDONTWRITEBYTECODE= \
		$(BIN)/pytest -ra --numprocesses 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

lint: .venv/dev.done ## Check style, types and the rules on imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/dev.done ## Rewrite the code in the house style
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

tools: .venv/runtime.done ## Fetch the outside programs without which a few tests skip
	$(BIN)/python scripts/fetch_tools.py .venv/tools

wheel: .venv/pip.done ## Build the wheel into dist/
	rm -rf dist
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .

lock: .venv/pip.done ## Pin the dependencies in requirements.txt (ARGS=--upgrade)
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate \
		--custom-compile-command "make lock" --output-file requirements.txt pyproject.toml $(ARGS)

.venv/pip.done:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later was not found. Install it, or set PYTHON." >&2; exit 1; }
	$(PYTHON) scripts/create_venv.py .venv
	@touch $@

.venv/runtime.done: .venv/pip.done pyproject.toml requirements.txt
	@echo "Installing the dependencies into .venv. The first time takes a minute or two."
	$(BIN)/python -m pip install $(PINNED) --editable .
	@touch $@

.venv/dev.done: .venv/pip.done pyproject.toml requirements.txt
	@echo "Installing the dependencies and test tools into .venv. The first time takes a minute or two."
	$(BIN)/python -m pip install $(PINNED) --editable '.[dev]'
	@touch $@ .venv/runtime.done
