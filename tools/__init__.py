"""The builds, the editing commands, and the checks of outputs and prose."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
