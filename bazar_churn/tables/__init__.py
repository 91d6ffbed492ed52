"""From a file's bytes to a grid of cells, and where the table lies in it.

`decoding`, `delimited` and `workbook` make the grid. `header`, `blocks`, `totals` and
`slips` find the table in it, judging cells by their `shapes`. `reading` calls them in order.
"""

from bazar_churn.tables.reading import Cells, read_cells, read_table

__all__ = ["Cells", "read_cells", "read_table"]
