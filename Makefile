PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab
lab: .venv/.course
	$(BIN)/svmcourse start $(ARGS)

.venv/.created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) and sys.exit(); \
	sys.exit("The course needs Python 3.11 or newer, and $(PYTHON) is %d.%d.\n" % sys.version_info[:2] \
	+ "Install one, then name it, as in: make $(MAKECMDGOALS) PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@touch $@

# After this, `svmcourse start` installs whatever an update needs.
.venv/.course: | .venv/.created
	$(BIN)/python -m pip install --editable .
	@touch $@

# For contributors. `svmcourse publish` leaves out everything from this line on.

.venv/.course: pyproject.toml

.PHONY: test lint bench
test: .venv/.tools
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.tools
	$(BIN)/python -m benchmarks $(ARGS)

.venv/.tools: pyproject.toml | .venv/.created
	$(BIN)/python -m pip install --editable '.[dev]'
	@touch .venv/.course $@
