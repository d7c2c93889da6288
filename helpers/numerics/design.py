"""From what the caller gave to the columns of a design matrix, with dummies for categories."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from helpers.numerics.display import label
from helpers.numerics.stack import Stack
from helpers.numerics.tables import Data, Table, listed, matching, unchecked_table

MOST_LEVELS = 1_000


@dataclass(frozen=True)
class Design:
    intercept: bool
    features: list[Any]  # as they were given
    columns: list[Any]  # with each category replaced by its dummies
    levels: dict[Any, list[Any]]  # of each category, sorted
    targets: list[Any]
    named: bool

    @property
    def names(self) -> list[Any]:
        return ["intercept"] * self.intercept + self.columns

    def matrix(self, X: Data) -> np.ndarray:
        """New rows, with their dummies and their ones."""
        if self.levels:
            given = as_columns(X, self.features, self.named)
            X = with_dummies(given, row_labels(X, given), self.levels).checked().values
        else:
            X = matching(X, self.features, self.named)
        return np.column_stack([np.ones(len(X)), X]) if self.intercept else X

    def per_target(self, values: np.ndarray) -> Any:
        """Without the last axis, if there is one target."""
        return values if len(self.targets) > 1 else values[:, 0] if values.ndim > 1 else float(values[0])


def read_design(X: Data, y: Data, intercept: bool, categories: Sequence[Any]) -> tuple[Design, Stack]:
    categories = [categories] if isinstance(categories, str) else list(categories)
    if categories:
        named = hasattr(X, "iloc") or isinstance(X, Mapping)
        given = as_columns(X, None, named)
        if unknown := [name for name in categories if name not in given]:
            raise ValueError(f"X has no column {listed(unknown)} to take as a category. It has {listed(list(given))}.")
        rows = row_labels(X, given)
        levels = {name: levels_of(name, given[name], rows) for name in categories}
        table, features = replace(with_dummies(given, rows, levels), named=named), list(given)
    else:
        table, levels = unchecked_table(X), {}
        features = table.columns
    target = unchecked_table(y, "y")
    require_same_rows(table, target)
    design = Design(bool(intercept), features, table.columns, levels, target.columns, table.named)
    return design, Stack([table, target], bool(intercept))


def as_columns(X: Data, wanted: list[Any] | None, named: bool) -> dict[Any, Any]:
    """Each column as it is, by its name or else by its position."""
    if getattr(X, "ndim", 2) == 1 and hasattr(X, "iloc"):
        X = X.to_frame().T.infer_objects() if wanted and set(wanted) <= set(X.index) else X.to_frame()
    if named and (hasattr(X, "iloc") or isinstance(X, Mapping)):
        if missing := [name for name in wanted or [] if name not in X]:
            raise ValueError(f"X has no column {listed(missing)}. The fit used {listed(wanted or [])}.")
        return {name: X[name] if hasattr(X[name], "iloc") else np.atleast_1d(X[name]) for name in wanted or X}
    cells = np.asarray(X, dtype=None if isinstance(X, np.ndarray) else object)
    cells = cells.reshape(-1, len(wanted or [0])) if cells.ndim < 2 else cells
    if wanted and cells.shape[1] != len(wanted):
        raise ValueError(f"X has {cells.shape[1]} columns, but the fit used {len(wanted)}: {listed(wanted)}.")
    return dict(zip(wanted or range(cells.shape[1]), cells.T))


def row_labels(X: Data, columns: dict[Any, Any]) -> Any:
    first = next(iter(columns.values()))
    return first.index if hasattr(X, "iloc") else range(len(first))


def cells_of(name: Any, column: Any, rows: Any) -> list[Any]:
    cells = column.tolist()
    gaps = np.asarray(column.isna()) if hasattr(column, "isna") else (column != column) | (column == None)  # noqa: E711
    if gaps.any():
        raise ValueError(f"X has a missing value in column '{name}', row {rows[int(gaps.argmax())]}.")
    return cells


def levels_of(name: Any, column: Any, rows: Any) -> list[Any]:
    levels = set(cells_of(name, column, rows))
    if len(levels) > MOST_LEVELS:
        raise ValueError(f"'{name}' has {len(levels):,} levels, and a category may have {MOST_LEVELS:,}. Is it an id?")
    return sorted(levels, key=lambda level: (isinstance(level, str), level))


def with_dummies(columns: dict[Any, Any], rows: Any, levels: dict[Any, list[Any]]) -> Table:
    parts, names = [], []
    for name, column in columns.items():
        if len(column) != len(rows):
            raise ValueError("The columns of X have different lengths.")
        if name not in levels:
            parts += unchecked_table(column.to_frame() if hasattr(column, "iloc") else {name: column}).parts
            names.append(name)
            continue
        places = {level: k for k, level in enumerate(levels[name])}
        try:
            codes = np.fromiter(map(places.__getitem__, cells_of(name, column, rows)), np.int16, len(rows))
        except KeyError as error:
            raise ValueError(
                f"'{name}' holds {error}, which the fit never saw. It saw {listed(levels[name])}."
            ) from None
        parts += [codes == k for k in range(1, len(places))]
        names += [f"{name} = {label(level)}" for level in levels[name][1:]]
    if not parts:
        raise ValueError(f"Every row has the same {listed(list(levels))}, so there is nothing to predict from.")
    return Table([part.reshape(-1) if part.ndim == 2 else part for part in parts], "X", names, rows, True, False)


def require_same_rows(features: Table, target: Table) -> None:
    if len(features.rows) != len(target.rows):
        raise ValueError(f"X has {len(features.rows):,} rows but y has {len(target.rows):,}.")
    if hasattr(features.rows, "equals") and hasattr(target.rows, "equals") and not features.rows.equals(target.rows):
        for x_row, y_row in zip(features.rows, target.rows):  # they may differ in dtype alone
            if x_row is not y_row and x_row != y_row:
                raise ValueError(f"X and y list different rows: X has row {x_row} where y has row {y_row}.")
