"""Whether a row is a statistic of other rows, and how easily a student could have those marks by chance."""

import warnings
from typing import NamedTuple

import numpy as np

from helpers.own_data.numerals import common_step, rounding_unit

COULD_BE_CHANCE, UNLIKELY, IMPOSSIBLE = 1, 2, 3  # for a student
FEWEST_ROWS = 4  # to say how a class's marks are spread


class Match(NamedTuple):
    kind: str
    strength: int


class Statistics:
    """Of some rows that are taken to be students."""

    def __init__(self, X: np.ndarray) -> None:
        self.X = X if len(X) else np.full((1, X.shape[1]), np.nan)
        X = self.X
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # a column may be empty
            self.highest, self.lowest, self.spread = np.nanmax(X, axis=0), np.nanmin(X, axis=0), np.nanstd(X, axis=0)
            self.exact = {
                "highest mark": self.highest,
                "lowest mark": self.lowest,
                "count": np.isfinite(X).sum(axis=0),
                "range": self.highest - self.lowest,
            }
            self.rounded = {
                "mean": np.nanmean(X, axis=0),
                "mean with gaps as 0": np.nansum(X, axis=0) / len(X),
                "median": np.nanmedian(X, axis=0),
                "sum": np.nansum(X, axis=0),
                "standard deviation": np.nanstd(X, axis=0, ddof=1),
                "standard deviation over m": self.spread,
            }

    def match(self, row: np.ndarray, claimed: set[str]) -> Match | None:
        """The statistic that the row is, other than those which other rows have claimed."""
        filled = np.isfinite(row) & np.isfinite(self.highest)
        slack = np.array([0.501 * rounding_unit(value) for value in row[filled, None]])
        for kind, values in (self.exact | self.rounded).items():
            misses = ~(np.abs(values - row)[filled] <= (1e-9 if kind in self.exact else slack))
            if filled.any() and kind not in claimed and misses.sum() <= filled.sum() // 5:
                return Match(kind, self.strength(row, np.flatnonzero(filled)[~misses]))
        return None

    def strength(self, row: np.ndarray, columns: np.ndarray) -> int:
        if len(self.X) < FEWEST_ROWS or (row[columns] % 5 == 0).all():  # many have full marks, or none
            return COULD_BE_CHANCE
        chance, finer = 1.0, 0
        for j in columns:
            step, ties = common_step(self.X[:, j]), np.count_nonzero(self.X[:, j] == row[j])
            chance *= max(step / (2.5 * self.spread[j] + step), (ties - 1) / len(self.X))
            finer += rounding_unit(2 * row[j : j + 1]) < rounding_unit(self.X[:, j])  # half marks are ordinary
            finer += row[j] > 2 * self.highest[j] > 0
        if finer:
            return IMPOSSIBLE if finer > 1 or chance < 0.01 else UNLIKELY
        return UNLIKELY if chance < 2e-4 else COULD_BE_CHANCE

    def set_apart(self, row: np.ndarray) -> str:
        """What a row may be that lies outside the marks, and is rounder or far smaller."""
        filled = np.isfinite(row) & np.isfinite(self.highest)
        if len(self.X) < FEWEST_ROWS or filled.sum() < 2 or not (row[filled] > 0).all():
            return ""
        is_rounder = (row[filled] % 5 == 0).all() and np.mean(self.X[np.isfinite(self.X)] % 5 == 0) < 0.5
        is_uneven = filled.sum() > 2 and np.ptp(row[filled]) > 0
        if is_rounder and (row >= self.highest)[filled].all():
            return "maxima" if is_uneven or (row > self.highest)[filled].mean() > 0.5 else ""
        shares_out = is_rounder and is_uneven and row[filled].sum() == 100 and (row < self.lowest)[filled].mean() >= 0.5
        return "weights" if shares_out or (row < self.lowest / (1.5 if is_rounder else 4))[filled].all() else ""

    def as_maxima(self, row: np.ndarray) -> Match | None:
        """Whether the row lies above the marks, allowing for a little extra credit."""
        filled = np.isfinite(self.highest) & (row > 0)
        over = self.X[:, filled] > row[filled]
        if 2 * filled.sum() <= np.isfinite(self.highest).sum() or (self.highest > 1.2 * row)[filled].any():
            return None
        is_round = (row[filled] % 5 == 0).all()
        if over.any() and not (is_round and over.mean() <= 0.25):
            return None
        step = common_step(row[filled])
        by_chance = (min(1, common_step(self.X) / step)) ** len(set(row[filled]))
        rare = is_round and by_chance <= 0.01 and len(self.X) >= FEWEST_ROWS and not over.any()
        return Match("maxima", UNLIKELY if rare else COULD_BE_CHANCE)
