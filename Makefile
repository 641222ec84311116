PYTHON ?= python3
BIN := .venv/bin
TOUCHLINE_TEST_DATA ?= ../shared
export TOUCHLINE_TEST_DATA VIDEO

.PHONY: install demo test test-cluster lint bench models protos lock tools

install: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python protos/imports.py
	$(BIN)/python -m compileall -q services
	touch $@

demo: install
	$(BIN)/python -m touchline.demo $${VIDEO:+"$$VIDEO"}

test: install tools
	$(BIN)/pytest -m 'not cluster'

test-cluster: install tools
	$(BIN)/pytest -m cluster

lint: install tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	if [ -x .tools/bin/buf ]; then .tools/bin/buf lint protos; fi

# MinIO and buf come from conda-forge. Without them, what needs them is skipped.
tools: $(if $(shell command -v micromamba),.tools/bin/minio)

.tools/bin/minio:
	micromamba create --quiet --yes --prefix $(CURDIR)/.tools --channel conda-forge minio-server buf

bench: install $(if $(VIDEO),,out/half.mp4)
	$(BIN)/python -m benchmarks.speed "$${VIDEO:-out/half.mp4}"

out/half.mp4: | install
	$(BIN)/python $(TOUCHLINE_TEST_DATA)/tools/stitch_match.py out/draft/half.mp4 --minutes 45 --seed 45
	mv out/draft/* out/ && rmdir out/draft

models: install
	$(BIN)/python -m fitting.boundaries
	$(BIN)/python -m fitting.sights
	$(BIN)/python -m fitting.subjects
	$(BIN)/python -m fitting.events
	$(BIN)/python -m fitting.league

protos: install
	$(BIN)/python protos/generate.py

# Pins what .venv holds. A local suffix such as +cpu is dropped, so that any build of it will do.
lock:
	$(BIN)/pip freeze --exclude-editable | sed 's/+.*//' > constraints.txt
