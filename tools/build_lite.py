"""Build the browser edition: JupyterLite, with the package, the chapters and the exercises."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

from tools import ROOT
from tools.browser_copy import browser_copy
from tools.lessons import listed_pages

NOTEBOOKS = ROOT / "notebooks"
KERNEL = Path(sys.prefix, "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension")
BUILD_SETTINGS = {
    # The file list and the editor are there for the exercises and for an uploaded table.
    "apps": ["notebooks", "tree", "edit"],
    "no_sourcemaps": True,
    "no_unused_shared_packages": True,
    # Otherwise every Lab extension in the environment is published, nbgrader's among them.
    "ignore_sys_prefix": True,
    "federated_extensions": [str(KERNEL)],
}
APP_SETTINGS = {"appUrl": "./tree"}
APP_ADDITIONS = Path(__file__).with_name("browser_app.html")
# What the kernel and the package need and Pyodide lacks. Otherwise each visit would ask PyPI.
SHIPPED = ("comm", "et-xmlfile", "openpyxl")


def run_module(*arguments: str | Path, folder: Path) -> None:
    """Run a build tool, and show what it said only if it fails."""
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", *arguments],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
    )
    if run.returncode:
        raise SystemExit(f"{run.stdout}{run.stderr}\nব্রাউজারের সংস্করণ তৈরি হয়নি। কারণ ওপরে লেখা আছে।")


def build_wheel(wheels: Path) -> None:
    # From a copy, as setuptools leaves a build folder whose stale files enter later wheels.
    with TemporaryDirectory() as scratch:
        source = Path(scratch)
        shutil.copytree(ROOT / "bazar_churn", source / "bazar_churn")
        for name in ("pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, source)
        offline = ["--no-deps", "--no-index", "--no-build-isolation"]
        run_module("pip", "wheel", *offline, "--wheel-dir", wheels, ".", folder=source)


def repack_installed(name: str, wheels: Path) -> None:
    """Make the wheel of an installed pure-Python package again, so the build needs no network."""
    package = distribution(name)
    wheel = wheels / f"{name.replace('-', '_')}-{package.version}-py3-none-any.whl"
    with ZipFile(wheel, "w", ZIP_DEFLATED) as packed:
        for file in package.files or []:
            if file.suffix != ".pyc" and file.name not in ("INSTALLER", "REQUESTED"):
                packed.writestr(file.as_posix(), file.read_binary())


def write_notebooks(folder: Path) -> None:
    listed = (ROOT / f"{page}.ipynb" for page in listed_pages(ROOT))
    for path in (path for path in listed if path.is_relative_to(NOTEBOOKS)):
        target = folder / path.relative_to(NOTEBOOKS)
        target.parent.mkdir(parents=True, exist_ok=True)
        notebook = nbformat.read(path, as_version=4)
        nbformat.write(browser_copy(notebook, path.relative_to(ROOT).as_posix()), target)


def build_lite(site: Path) -> None:
    """Add `lite/` to the built book in `site`."""
    lite = site.resolve() / "lite"
    with TemporaryDirectory() as scratch:
        # JupyterLite finds these folders and files by their names.
        source = Path(scratch).resolve()
        build_wheel(source / "pypi")
        for name in SHIPPED:
            repack_installed(name, source / "pypi")
        write_notebooks(source / "files")
        for name, settings in {
            "jupyter_lite_config.json": {"LiteBuildConfig": BUILD_SETTINGS},
            "jupyter-lite.json": {"jupyter-config-data": APP_SETTINGS},
        }.items():
            (source / name).write_text(json.dumps(settings), encoding="utf-8")
        run_module("jupyterlite_core", "build", "--output-dir", lite, folder=source)
    page = lite / "notebooks" / "index.html"
    markup = page.read_text(encoding="utf-8")
    additions = APP_ADDITIONS.read_text(encoding="utf-8")
    additions = additions.replace("PYODIDE_URL", f"{PYODIDE_CDN_URL}/pyodide.mjs")
    page.write_text(markup.replace("</head>", f"{additions}</head>"), encoding="utf-8")
