"""The cell that readies Colab for a chapter or an assignment. Elsewhere it does nothing."""

import re

from nbformat import NotebookNode, v4

SETUP_ID = "colab-setup"
# It only finds the course. The installing is in tools/colab.py, where it can be mended later.
CODE = """# @title Colab-এর প্রস্তুতি (অন্য কোথাও এই cell কিছু করে না)
import sys

if "google.colab" in sys.modules:
    import contextlib
    import pathlib
    import runpy
    import tempfile
    import urllib.request
    import zipfile

    from google.colab import files

    def course_zips():
        return sorted(filter(zipfile.is_zipfile, pathlib.Path().glob("bazar-churn*.zip")))

    course_address = ""
    if course_address and not course_zips():
        with contextlib.suppress(OSError):
            urllib.request.urlretrieve(course_address, "bazar-churn.zip")
    if not course_zips():
        print("কোর্সের ZIP ফাইলটি (bazar-churn.zip) বেছে দিন।")
        files.upload()
    if not course_zips():
        raise FileNotFoundError("bazar-churn.zip আসেনি, বা ফাইলটি নষ্ট। cell-টি আবার চালান।")
    with tempfile.TemporaryDirectory() as course, zipfile.ZipFile(course_zips()[-1]) as packed:
        packed.extractall(course)
        for installer in pathlib.Path(course).glob("*/tools/colab.py"):
            runpy.run_path(str(installer), run_name="__main__")
            break
        else:
            raise FileNotFoundError(f"{packed.filename} এই কোর্সের ZIP নয়। সেটি মুছে আবার চালান।")"""
ADDRESS = re.compile(r'(?<=course_address = ")[^"]*')


def setup_cell(archive: str = "") -> NotebookNode:
    """`archive` is the address of the repository's ZIP. Without one, the learner uploads a ZIP."""
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    return v4.new_code_cell(ADDRESS.sub(archive, CODE), id=SETUP_ID, metadata=folded)


def is_untouched_setup(code: str) -> bool:
    return ADDRESS.sub("", code).split() == CODE.split()
