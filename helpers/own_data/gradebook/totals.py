"""Finding, from the numbers alone, the columns that are computed from other columns."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from helpers.own_data.numerals import common_step, rounding_unit

ROWS_FOR_A_RULE = 30
LUCKY_SUM = 0.15  # however coarse the marks, an exam is seldom the very sum of others


class Formula(NamedTuple):
    parts: list[int]
    chance: float  # that an exam would fit this well by luck
    exact: bool = True  # to within rounding
    is_sum: bool = False


class Search:
    """X has a row for each student and a column for each candidate."""

    def __init__(self, X: np.ndarray, tops: np.ndarray, stems: list[str]) -> None:
        X = X[np.argsort(np.isnan(X).sum(axis=1), kind="stable")[: 3 * X.shape[1] + 60]]
        X = X[np.sort(np.unique(np.nan_to_num(X), axis=0, return_index=True)[1])]  # a repeated row is no more evidence
        self.X, self.tops, self.stems = X, tops, stems
        self.Z, self.sat = np.nan_to_num(X), np.isfinite(X)
        self.units = np.array([max(rounding_unit(column), 1e-4) for column in X.T])
        self.steps = np.array([common_step(column) for column in X.T])
        self.apart = self.misses_by_one_column()

    def misses_by_one_column(self) -> np.ndarray:
        """Entry [j, k] is how far column j lies from the best straight line in column k, as a standard deviation."""
        both = np.maximum(self.sat.T @ self.sat.astype(float), 1)
        mean = self.Z.T @ self.sat / both  # of j, in the rows where k has a mark too
        variance = np.maximum((self.Z**2).T @ self.sat / both - mean**2, 0)
        covariance = self.Z.T @ self.Z / both - mean * mean.T
        left = variance - covariance**2 / np.where(variance.T > 1e-12, variance.T, np.inf)
        return np.where(both > 2, np.sqrt(np.maximum(left, 0) * both / np.maximum(both - 2, 1)), np.inf)

    def copies(self, j: int, pool: list[int]) -> list[int]:
        """The columns that are j on another scale."""
        close = np.logical_or(self.apart[j] < self.units[j] / 2 + 1e-6, self.apart[:, j] < self.units / 2 + 1e-6)
        return [k for k in pool if k != j and close[k] and self.varies(j) and self.varies(k)]

    def varies(self, j: int) -> bool:
        return len(np.unique(self.X[self.sat[:, j], j])) > 2 and np.nanstd(self.X[:, j]) > 3 * self.units[j] / 2

    def is_multiple(self, j: int, k: int) -> bool:
        y, x = (self.Z[self.sat[:, j] & self.sat[:, k], column] for column in (j, k))
        scale = x @ y / (x @ x or 1)
        return bool(scale > 0 and (np.abs(y - scale * x) <= self.units[j] + scale * self.units[k] / 2).all())

    def chance(self, j: int, parts: list[int], miss: float, freedom: int, tries: float) -> float:
        """An exam lies about as far from a formula as from its nearest part."""
        by_line = self.apart[j, parts].min() if len(self.X) > 3 else math.inf  # some line nearly fits any three rows
        nearest = min(by_line, np.nanstd(self.X[:, j]))
        each = min(1.0, max(miss, self.steps[j]) / (2.5 * nearest + 1e-9))
        return min(1.0, tries * each ** max(freedom, 0))

    def formulas(self, j: int, pool: list[int], *others: list[int]) -> Iterator[Formula]:
        copies = self.copies(j, pool)
        yield from self.by_rule(j, [k for k in pool if k == j or k not in copies or not self.is_multiple(j, k)])
        yield from (formula for formula in self.by_rule(j, pool if copies else []) if formula.is_sum)
        for columns in (pool, *others):
            yield from self.by_weights(j, [k for k in columns if k != j and k not in copies])

    def groups(self, j: int, pool: list[int]) -> list[list[int]]:
        """Where a total's parts usually are: everywhere else, or just before or after it, or named alike."""
        before, after = [k for k in pool if k < j], [k for k in pool if k > j]
        named = [[k for k in pool if k != j and self.stems[k] == stem] for stem in set(self.stems) - {""}]
        runs = [before[start:] for start in range(len(before))] + [after[: end + 1] for end in range(len(after))]
        different = dict.fromkeys(map(tuple, [before + after, *runs, *sorted(named)]))
        return [list(group) for group in different if len(group) > 1]

    def by_rule(self, j: int, pool: list[int]) -> Iterator[Formula]:
        """Sums and means, which a few rows are enough to show."""
        groups, rows = self.groups(j, pool), np.flatnonzero(self.sat[:, j])[:ROWS_FOR_A_RULE]
        if not groups or not len(rows):
            return
        member = np.zeros((len(self.tops), len(groups)))
        for g, group in enumerate(groups):
            member[group, g] = 1
        y, Z, sat = self.X[rows, j, None], self.Z[rows], self.sat[rows]
        per_point = np.divide(100, self.tops, out=np.zeros(len(self.tops)), where=self.tops > 0)
        sums, counts, percents = Z @ member, np.maximum(sat @ member, 1), Z * per_point @ member
        lowest = np.column_stack([np.where(sat[:, group], Z[:, group], np.inf).min(axis=1) for group in groups])
        best = sums - np.where(counts > 1, lowest, 0)
        possible = np.maximum(sat * np.nan_to_num(self.tops) @ member, 1e-9)
        means = [sums / counts, percents / counts, 100 * sums / possible, best / np.maximum(counts - 1, 1)]
        rules = [sums, percents, best, *means]
        for rule in rules:
            fitted = (rule * y).sum(axis=0) / np.maximum((rule**2).sum(axis=0), 1e-12)
            for scale, freedom, slack in [(np.ones(len(groups)), len(rows), 0.501), (fitted, len(rows) - 1, 0.75)]:
                fits = (np.abs(y - scale * rule) <= slack * self.units[j]).all(axis=0) & (scale > 0) & (freedom > 1)
                for g in np.flatnonzero(fits).tolist():
                    tries = 1 if g == 0 and freedom == len(rows) else len(groups)
                    chance = self.chance(j, groups[g], 0, freedom, tries)
                    is_sum = rule is sums and freedom == len(rows)
                    yield Formula(
                        groups[g], min(chance, tries * LUCKY_SUM**freedom) if is_sum else chance, True, is_sum
                    )

    def by_weights(self, j: int, pool: list[int]) -> Iterator[Formula]:
        """Any weighted sum, which takes more rows than columns to show."""
        complete = self.sat[:, [j, *pool]].all(axis=1)
        for rows, shifted in [(complete, False), (self.sat[:, j] & ~complete.all(), False), (complete, True)]:
            if len(pool) < 2 or rows.sum() < len(pool) + 2 + shifted:
                continue
            A, y = self.Z[rows][:, pool], self.Z[rows, j]
            A, y = (A - A.mean(axis=0), y - y.mean()) if shifted else (A, y)
            near = 0.25 * min(self.apart[j, pool].min(), y.std())
            kept, misses = positive_fit(A, y, max(self.units[j], near), self.units[j])
            freedom = len(y) - len(kept) - shifted
            typical, parts = math.sqrt(misses @ misses / freedom), [pool[k] for k in kept]
            exact = typical <= 0.5 * self.units[j] and np.abs(misses).max() <= self.units[j]
            if len(parts) > 1 and (exact or typical < near):
                tries = math.comb(len(pool), len(parts)) * len(parts)
                yield Formula(parts, self.chance(j, parts, 2.5 * typical, freedom, tries), exact)


def positive_fit(A: np.ndarray, y: np.ndarray, allowed: float, unit: float) -> tuple[list[int], np.ndarray]:
    """Least squares, dropping columns until every weight is positive and matters. No columns, if it misses by much."""
    kept, G, b = list(range(A.shape[1])), A.T @ A, A.T @ y
    G += 1e-11 * np.trace(G) / len(G) * np.eye(len(G)) + 1e-12 * np.eye(len(G))
    sizes = np.abs(A).max(axis=0)
    while kept:
        weights = np.linalg.solve(G[np.ix_(kept, kept)], b[kept])
        misses, effects = y - A[:, kept] @ weights, weights * sizes[kept]
        if misses @ misses > len(y) * allowed**2:
            break
        if effects.min() > unit:
            return kept, misses
        negligible = np.abs(effects) <= unit / 10
        dropped = negligible if negligible.any() else np.arange(len(kept)) == effects.argmin()
        kept = [k for k, is_dropped in zip(kept, dropped) if not is_dropped]
    return [], y


def is_ranking(values: np.ndarray) -> bool:
    """1, 2, 2, 4 or 1, 2, 2, 3, in any order."""
    places, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    skipping, dense = np.cumsum(counts) - counts + 1, np.arange(len(places)) + 1
    return 2 * len(places) > counts.sum() and bool((places == skipping).all() or (places == dense).all())
