# Each target sets up what it needs in .venv. docs/ gives the same steps without make.
PYTHON ?= python3
ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
else
BIN := .venv/bin
endif
PY := $(BIN)/python
INSTALL := $(PY) -m pip install --quiet -r requirements.txt
FIREFOX ?= firefox
READING := explorables finding moving reading remembering search small_screens terms
RIVALS := bazar_churn/rivals/requirements.txt

.PHONY: book pdf site slides lab fix check outputs exercises lint test pins colab wine firefox bench claims

# BOOK_SOLUTIONS=no leaves the worked solutions out of the site and the PDF.
book: .venv/book.stamp
	$(PY) -m tools.build_book

pdf: .venv/book.stamp
	$(PY) -m tools.build_pdf

# What is published: the book, with its PDF in the menu.
site: .venv/book.stamp
	$(PY) -m tools.build_pdf --site

# ONLY=03 builds one deck. LOOK=yes also measures and photographs each slide, in Chromium.
slides: .venv/book.stamp
	$(PY) -m tools.slides $(ONLY) $(if $(LOOK),--look)

lab: .venv/learner.stamp
	$(PY) -m jupyterlab notebooks

# If both files of a pair were edited: ONLY=notebooks/03 KEEP=text, or KEEP=notebook.
fix: .venv/test.stamp
	$(PY) -m tools.fix $(ONLY) $(if $(KEEP),--keep $(KEEP))

check: .venv/test.stamp
	$(PY) -m tools.check

# ONLY=03 refreshes one chapter.
outputs: .venv/test.stamp
	$(PY) -m tools.refresh_outputs $(ONLY)

exercises: .venv/test.stamp
	$(PY) instructor/release.py

lint: .venv/test.stamp
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy

test: lint
	$(PY) -m pytest -m one_core -n 2 --dist loadfile
	$(PY) -m pytest -m "not one_core"

pins: .venv/test.stamp
	$(PY) -m pytest -n 4 tests/platforms/test_pins.py

colab: .venv/test.stamp
	$(PY) -m pytest tests/platforms/test_colab.py

wine: .venv/test.stamp
	$(PY) -m pytest tests/platforms/test_wine.py

# The pinned Playwright sends a command that Firefox 157 lacks, so an older one goes beside it.
firefox: .venv/test.stamp
	$(PY) -m pip install --quiet --upgrade --target _build/firefox playwright==1.64.1
	PYTHONPATH=_build/firefox BOOK_FIREFOX=$(FIREFOX) $(PY) -m pytest $(READING:%=tests/book/test_%.py)

bench: .venv/bench.stamp
	$(PY) -m benchmarks.speed $(ONLY)

# ONLY=04 reruns one chapter's conclusions.
claims: .venv/test.stamp
	$(PY) -m benchmarks.claims $(ONLY)

.venv/learner.stamp: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) -e .
	touch $@

.venv/book.stamp: .venv/learner.stamp book/requirements.txt book/requirements-lite.txt
	$(INSTALL) -r book/requirements.txt
	touch $@

# pytest-notebook brings nbdime, whose extension freezes JupyterLab where git is old or missing.
.venv/test.stamp: .venv/book.stamp instructor/requirements.txt tests/requirements.txt $(RIVALS)
	$(INSTALL) -r book/requirements.txt -r instructor/requirements.txt -r tests/requirements.txt -r $(RIVALS)
	$(BIN)/jupyter-labextension disable nbdime-jupyterlab
	touch $@

.venv/bench.stamp: .venv/learner.stamp benchmarks/requirements.txt $(RIVALS)
	$(INSTALL) -r benchmarks/requirements.txt
	touch $@
