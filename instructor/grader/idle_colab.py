"""Stands in for `google.colab`, so that `drive.mount(...)` above an answer costs no marks."""

from unittest.mock import MagicMock

drive, files, output, userdata = (MagicMock() for _ in range(4))
