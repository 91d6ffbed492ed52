"""Where the course's repository is published, and the addresses that follow from that."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlencode

import yaml

from instructor.grader.command_line import UsageError

# https://host/path, ssh://git@host/path or git@host:path. A user name or token is dropped.
REMOTE = re.compile(r"(?:\w+://)?(?:[^/]+@)?(?P<host>[\w.-]+)[:/](?P<path>[\w./-]+?)(?:\.git)?/?")
GITHUB, GITLAB = "github.com", "gitlab.com"


class Repository(NamedTuple):
    host: str
    path: str
    branch: str

    @property
    def home(self) -> str:
        return f"https://{self.host}/{self.path}"

    @property
    def archive(self) -> str:
        if self.host == GITHUB:
            return f"{self.home}/archive/{self.branch}.zip"
        return f"{self.home}/-/archive/{self.branch}/course.zip"

    @property
    def binder(self) -> str:
        name = f"gh/{self.path}" if self.host == GITHUB else f"gl/{quote(self.path, safe='')}"
        return f"https://mybinder.org/v2/{name}/HEAD"

    def colab(self, file: str) -> str | None:
        """Colab opens notebooks from GitHub alone."""
        if self.host != GITHUB:
            return None
        return f"https://colab.research.google.com/github/{self.path}/blob/{self.branch}/{file}"

    def edit(self, file: str) -> str:
        return f"{self.home}{'' if self.host == GITHUB else '/-'}/edit/{self.branch}/{file}"

    def report(self, title: str, body: str) -> str:
        if self.host == GITHUB:
            return f"{self.home}/issues/new?{urlencode({'title': title, 'body': body})}"
        query = urlencode({"issue[title]": title, "issue[description]": body})
        return f"{self.home}/-/issues/new?{query}"


def configured_repository(root: Path) -> Repository | None:
    """The one in `_config.yml`. Committed files depend on no other, so every clone agrees."""
    return _required(_settings(root).get("url") or "", "_config.yml-এর repository: url", root)


def find_repository(root: Path) -> Repository | None:
    """From `BOOK_REPOSITORY`, else from `_config.yml`, else from the git remote, else None."""
    chosen = _required(os.environ.get("BOOK_REPOSITORY", ""), "BOOK_REPOSITORY", root)
    return chosen or configured_repository(root) or _parse(_git_remote(root), root)


def _settings(root: Path) -> dict[str, str]:
    path = root / "_config.yml"
    return _repository_settings(path.read_text(encoding="utf-8")) if path.exists() else {}


@cache
def _repository_settings(text: str) -> dict[str, str]:
    return yaml.safe_load(text).get("repository") or {}


def _required(address: str, setting: str, root: Path) -> Repository | None:
    repository = _parse(address, root)
    if address and not repository:
        raise UsageError(f"{setting}: github.com বা gitlab.com-এর কোনো repository-র ঠিকানা দিন।")
    return repository


def _parse(address: str, root: Path) -> Repository | None:
    found = REMOTE.fullmatch(address)
    if not found or "/" not in found["path"] or found["host"] not in (GITHUB, GITLAB):
        return None
    return Repository(found["host"], found["path"], _settings(root).get("branch") or "main")


@cache
def _git_remote(root: Path) -> str:
    # A downloaded ZIP has no remote of its own, whatever repository it was unpacked in.
    if not (root / ".git").exists() or not shutil.which("git"):
        return ""
    command = ["git", "config", "--get", "remote.origin.url"]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8").stdout.strip()
