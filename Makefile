PYTHON ?= python3
ORIGINS ?= wheel git
PYTHONS ?= python3.11 python3.12 conda
VENV := .venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)

.PHONY: demo test test-install lint setup

demo: setup
	examples/demo.sh

test: setup
	OMP_NUM_THREADS=1 pytest -n 2 --dist loadfile

test-install:
	set -e; for python in $(PYTHONS); do for origin in $(ORIGINS); do \
	  tests/install.sh $$origin $$python; \
	done; done

lint: setup
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports --no-cache

setup: $(VENV)/.ready

# fairseq compiles against torch, so torch comes first and the build is not isolated. The lock is
# complete but for torchaudio, which fairseq declares and never imports for text: hence --no-deps.
# CUDA_HOME would add CUDA extensions that nothing here uses.
$(VENV)/.ready: requirements/build.txt requirements/lock.txt pyproject.toml
	test -x $(VENV)/bin/pip || $(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --requirement requirements/build.txt --constraint requirements/lock.txt
	env -u CUDA_HOME $(VENV)/bin/pip install --no-build-isolation --no-deps --requirement requirements/lock.txt
	$(VENV)/bin/pip install --no-build-isolation --no-deps --editable .
	touch $@
