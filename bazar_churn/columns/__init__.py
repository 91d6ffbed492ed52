"""What each column of a table holds: decided once, and applied to every later row."""

from bazar_churn.columns.names import find_name, match_spelling
from bazar_churn.columns.schema import Column, Schema, tidy_columns
from bazar_churn.columns.storage import as_frame

__all__ = ["Column", "Schema", "as_frame", "find_name", "match_spelling", "tidy_columns"]
