"""The build's settings, and what it refuses."""

import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
from nbformat.v4 import new_markdown_cell
from sphinx.errors import ConfigError

from book.extension.solutions import is_withheld
from instructor.grader.command_line import UsageError
from instructor.grader.repository import find_repository
from tests.book.sample_book import (
    ANSWER,
    HIDDEN_TEST,
    plot_cell,
    write_notebook,
    write_sample_book,
)
from tools.build_book import build_book
from tools.build_pdf import read_html


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    monkeypatch.delenv("BOOK_SOLUTIONS", raising=False)
    monkeypatch.delenv("BOOK_REPOSITORY", raising=False)


@pytest.fixture
def source(tmp_path):
    return write_sample_book(tmp_path / "source")


def files_with(site, text):
    files = (file for file in site.rglob("*") if file.is_file())
    return {
        file.relative_to(site).as_posix() for file in files if text.encode() in file.read_bytes()
    }


def test_solutions_can_be_withheld_without_a_trace(source, tmp_path, monkeypatch):
    site = tmp_path / "html"
    build_book(site, source=source, lite=False)
    solution = "instructor/source/01_trees"
    assert files_with(site, ANSWER) == {
        f"{solution}.{end}" for end in ("html", "ipynb", "ipynb.js")
    }
    assert files_with(site, HIDDEN_TEST) == set()

    monkeypatch.setenv("BOOK_SOLUTIONS", "no")
    monkeypatch.setenv("BOOK_REPOSITORY", "https://github.com/owner/course")
    build_book(site, source=source, lite=False)
    for trace in (ANSWER, "instructor/source", "সমাধান"):
        assert files_with(site, trace) == set()
    assert "মূল notebook" in read_html(site / "book/welcome.html").text


@pytest.mark.parametrize("setting", ["No", "false", "0", ""])
def test_an_unclear_setting_publishes_nothing(monkeypatch, setting):
    monkeypatch.setenv("BOOK_SOLUTIONS", setting)
    with pytest.raises(ConfigError, match="BOOK_SOLUTIONS"):
        is_withheld("instructor/source/01_trees")


def test_faults_in_a_chapter_are_named_and_fail_the_build(source, tmp_path, capsys):
    plot = plot_cell()
    del plot.metadata["mystnb"]
    text = new_markdown_cell("# ১. গাছ\n\n[হারানো](02_lost.ipynb) $\\nosuch{x}$")
    write_notebook(source / "notebooks/01_trees.ipynb", [text, plot])
    with pytest.raises(SystemExit):
        build_book(tmp_path / "html", source=source, lite=False)
    warnings = capsys.readouterr().err
    for fault in ("02_lost", "nosuch", "alt text", "caption", "one cell tagged checklist"):
        assert fault in warnings
    assert not (tmp_path / "html").exists()


def test_a_folder_of_other_files_is_never_replaced(source, tmp_path):
    with pytest.raises(SystemExit, match="অন্য ফাইল"):
        build_book(tmp_path, source=source, lite=False)
    assert (source / "_toc.yml").exists()


def test_without_an_address_no_link_needs_one(sample_site):
    for host in ("mybinder.org", "colab.research", "issues/new", "/edit/"):
        assert files_with(sample_site, host) == set()
    assert "Binder-এর লিংকও নেই" in read_html(sample_site / "book/welcome.html").text


def test_with_an_address_pages_link_to_binder_colab_and_their_sources(
    source, tmp_path, monkeypatch
):
    monkeypatch.setenv("BOOK_REPOSITORY", "https://github.com/owner/course")
    build_book(tmp_path / "html", source=source, lite=False)
    for page, query in {
        "notebooks/01_trees": "labpath=notebooks%2F01_trees.ipynb",
        "book/welcome": "urlpath=lab/tree/notebooks",
    }.items():
        link = read_html(tmp_path / f"html/{page}.html").select_one("a.binder")
        assert link["href"] == f"https://mybinder.org/v2/gh/owner/course/HEAD?{query}"
    for page, text in {
        "book/glossary": "book/glossary.md",
        "notebooks/01_trees": "book/chapters/01_trees.md",
        "notebooks/exercises/01_trees": "instructor/source/text/01_trees.md",
        "instructor/source/01_trees": "instructor/source/text/01_trees.md",
    }.items():
        html = read_html(tmp_path / f"html/{page}.html")
        report, edit = (link["href"] for link in html.select(".corrections a"))
        assert edit == f"https://github.com/owner/course/edit/main/{text}"
        assert report.startswith("https://github.com/owner/course/issues/new?")
        assert f"{page}.html" in parse_qs(urlsplit(report).query)["body"][0]
        colab = f"https://colab.research.google.com/github/owner/course/blob/main/{page}.ipynb"
        links = [link["href"] for link in html.select("a.colab")]
        assert links == ([colab] if page.startswith("notebooks") else [])


@pytest.mark.parametrize(
    ("remote", "repository"),
    [
        ("https://github.com/owner/course", "gh/owner/course"),
        ("https://user:secret@github.com/owner/my.course.git/", "gh/owner/my.course"),
        ("git@github.com:owner/course.git", "gh/owner/course"),
        ("ssh://git@gitlab.com/group/team/course.git", "gl/group%2Fteam%2Fcourse"),
        ("https://git.example.com/owner/course", None),
        ("/srv/git/course.git", None),
    ],
)
def test_binders_address_comes_from_the_git_remote(tmp_path, remote, repository):
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    subprocess.run(["git", "remote", "add", "origin", remote], cwd=tmp_path, check=True)
    found = find_repository(tmp_path)
    assert (found and found.binder) == (repository and f"https://mybinder.org/v2/{repository}/HEAD")


def test_the_configured_address_and_branch_serve_gitlab_too(tmp_path):
    settings = "repository: {url: 'https://gitlab.com/group/course', branch: trunk}"
    (tmp_path / "_config.yml").write_text(settings)
    repository = find_repository(tmp_path)
    assert repository.edit("a.md") == "https://gitlab.com/group/course/-/edit/trunk/a.md"
    assert repository.colab("a.ipynb") is None


def test_a_setting_that_is_no_address_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOK_REPOSITORY", "my course")
    with pytest.raises(UsageError, match="BOOK_REPOSITORY"):
        find_repository(tmp_path)
