"""What the regression and the PCA both need to know of a table's columns."""

import re
from functools import cached_property

import numpy as np

from helpers.numerics.display import label
from helpers.numerics.tables import listed
from helpers.own_data import words
from helpers.own_data.panel import form
from helpers.own_data.table import Table

MOST_LEVELS = 200
LABEL = words.pattern(r".*\b(zip|post(al)?) ?(code)?|.*\bcode")  # digits that name a thing, and measure nothing
COMPLETE_ROWS = """\
columns = {{name: np.asarray(table[name]) for name in {names}}}
kept = np.all([column == column for column in columns.values()], axis=0)  # NaN equals nothing, not even itself"""


class Columns:
    def __init__(self, table: Table) -> None:
        self.table, self.values = table, table.columns
        self.numeric = [name for name, one in self.values.items() if one.dtype.kind in "biuf" and (one == one).any()]
        self.ids = [name for name in self.values if self.is_id(name)]
        self.measured = [name for name in self.numeric if name not in self.ids and not LABEL.fullmatch(spaced(name))]

    def is_id(self, name: str) -> bool:
        column = self.values[name]
        if re.fullmatch(r"column \d+", name) is None and any(
            p.fullmatch(spaced(name)) for p in (*words.IDS, words.ROW_NUMBER)
        ):
            return True
        if column.dtype.kind != "i" or len(column) < 8:
            return False
        is_first, counts = name == next(iter(self.values)), (np.diff(column) == 1).all() and not 1800 < column[0] < 2100
        long_codes = column.min() >= 100_000 and column.max() < 2 * column.min() and (column % 10 != 0).any()
        return bool(is_first and (counts or (long_codes and len(np.unique(column)) == len(column))))

    def levels(self, name: str) -> list:
        """The different values, commonest first; none if they are too many for a category."""
        column = self.values[name]
        if len(set(column[:2000][column[:2000] == column[:2000]].tolist())) > MOST_LEVELS:
            return []
        present = column[column == column]
        levels, counts = np.unique(present if name in self.numeric else present.astype(str), return_counts=True)
        return levels[np.argsort(-counts, kind="stable")].tolist() * (
            1 < len(levels) <= min(MOST_LEVELS, len(present) - 1)
        )

    @cached_property
    def naming(self) -> str | None:
        """The column that best says which row is which."""
        worded = (name for name in self.values if name not in self.numeric)
        distinct = (
            name for name in worded if len(set(self.values[name][:500].tolist())) > 0.9 * len(self.table.rows[:500])
        )
        return next(distinct, None) or next(iter(self.ids), None)

    def row_name(self, k: int) -> str:
        cell = self.values[self.naming][k] if self.naming else np.nan
        return f"row {self.table.rows[k]}" if cell != cell else label(cell)

    def rows_named(self, mask: np.ndarray) -> str:
        first = [self.row_name(k) for k in np.flatnonzero(mask)[:8].tolist()]
        return ", ".join(first) + f" and {mask.sum() - 8:,} more" * int(mask.sum() > 8)

    def complete(self, names: list[str], needed: int) -> tuple[np.ndarray, str]:
        """Which rows have a value in all of these columns, and what there is to say of the others."""
        gaps = {name: self.values[name] != self.values[name] for name in names}
        lacking = np.any(list(gaps.values()), axis=0)
        where = ", ".join([f"{gap.sum():,} in {name}" for name, gap in gaps.items() if gap.any()][:8])
        if (kept := np.count_nonzero(~lacking)) < needed:
            raise ValueError(
                f"This needs {needed} complete rows, and there are {kept}. Values missing: {where or 'none'}."
            )
        if not lacking.any():
            return ~lacking, form.say(f"All {kept:,} rows were used.")
        dropped = f"Dropped {lacking.sum():,} of {len(lacking):,} rows for missing values ({where}):"
        return ~lacking, form.say(dropped, f"{self.rows_named(lacking)}.")

    def account(self) -> list[str]:
        worded = [name for name in self.values if name not in self.numeric]
        return [
            f"{len(self.table.rows):,} rows and {len(self.values):,} columns.",
            f"Not numeric: {listed(worded)}." * bool(worded),
            f"Taken for ids, and not chosen: {listed(self.ids)}." * bool(self.ids),
            *self.table.notes,
        ]

    def preview(self) -> str:
        def cell(value: object) -> str:
            return "–" if value != value else f"{value:.10g}" if isinstance(value, float) else str(value)[:40]

        first = {f"{name} ": list(map(cell, self.values[name][:5].tolist())) for name in list(self.values)[:30]}
        return form.folded("The first rows", form.table({"row": list(map(str, self.table.rows[:5]))} | first))


def spaced(name: str) -> str:
    return name.replace("_", " ")
