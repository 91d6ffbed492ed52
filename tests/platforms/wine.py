"""Windows Python under Wine, in code page 1252, with the real Windows wheels."""

import os
import shutil
import subprocess
import sys

import pytest

PYTHON = "3.14"
SECONDS_FOR_A_COMMAND = 1800


class Windows:
    def __init__(self, work):
        if missing := [name for name in ("wine", "micromamba", "ld") if not shutil.which(name)]:
            pytest.fail(f"Install {' and '.join(missing)} first: see docs/platforms.md.")
        self.work, self.drive = work, work / "wine/drive_c"
        self.settings = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "PIP_"))
        } | {
            "LC_ALL": "C.UTF-8",
            "WINEDEBUG": "-all",
            "WINEPREFIX": str(self.drive.parent),
            # Wine's own C library lacks functions that NumPy calls.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d;mscoree,mshtml=",
        }
        self.python = work / "python/python.exe"
        self.run("winecfg", "-v", "win10", folder=work)
        target = ["--platform=win-64", "--override-channels", "--channel=conda-forge"]
        create = ["micromamba", "create", "-qy", "-p", self.python.parent, *target]
        subprocess.run([*create, f"python={PYTHON}"], check=True)
        self._work_around_wine_8()

    def _work_around_wine_8(self):
        """It lacks a part of WMI, CopyFile2, and the source of randomness that Rust uses."""
        (self.python.parent / "DLLs/_wmi.pyd").unlink()
        copying = self.python.parent / "Lib/shutil.py"
        code = copying.read_bytes().replace(b'hasattr(_winapi, "CopyFile2")', b"False")
        copying.unlink()  # it is a hard link into micromamba's cache
        copying.write_bytes(code)
        exports = self.work / "random.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        subprocess.run(
            ["ld", "-m", "i386pep", "--shared", "-e0", exports, "-o", library], check=True
        )

    def start(self, *command, folder):
        pipes = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
        }
        return subprocess.Popen(["wine", *command], cwd=folder, env=self.settings, **pipes)

    def run(self, *command, folder):
        """Give what the command wrote to its pipe."""
        process = self.start(*command, folder=folder)
        written = process.communicate(timeout=SECONDS_FOR_A_COMMAND)[0].decode(errors="replace")
        assert process.returncode == 0, written[-5000:]
        return written

    def unpack_wheels(self, environment, *requirements):
        """From outside Wine, so that it needs no network or certificates of its own."""
        libraries = environment / "Lib" / "site-packages"
        target = [f"--python-version={PYTHON}", "--python-platform=x86_64-pc-windows-msvc"]
        install = [
            "pip",
            "install",
            "--link-mode=copy",
            "--only-binary=:all:",
            "--target",
            libraries,
        ]
        files = [f"--requirement={path}" for path in requirements]
        subprocess.run([sys.executable, "-m", "uv", *install, *target, *files], check=True)
        for data in ("etc", "share"):
            (libraries / data).rename(environment / data)

    def stop(self):
        """End the processes of this Wine prefix, and of no other."""
        subprocess.run(["wineserver", "--kill"], env=self.settings)
