"""Results as text and as HTML, with no need of pandas."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from html import escape

import numpy as np

MOST_ROWS, MOST_COLUMNS = 60, 20
Written = Mapping[str, Sequence[str]]  # a table's columns. The first labels the rows


class Summarised:
    """A result that shows itself as a sentence, a table and some remarks."""

    def headline(self) -> str:
        raise NotImplementedError

    def written(self) -> Written:
        raise NotImplementedError

    def remarks(self) -> list[str]:
        return []

    def __repr__(self) -> str:
        return "\n".join([self.headline(), aligned(shortened(self.written())), *self.remarks()])

    def _repr_html_(self) -> str:
        above, *below = (f"<p>{escape(sentence)}</p>" for sentence in [self.headline(), *self.remarks()])
        return above + as_html(shortened(self.written())) + "".join(below)


def shortened(table: Written) -> Written:
    def some(cells: Sequence[str]) -> Sequence[str]:
        return cells if len(cells) <= MOST_ROWS else [*cells[:10], "…", *cells[-5:]]

    kept = {name: some(table[name]) for name in list(table)[: MOST_COLUMNS + 1]}
    return kept if len(kept) == len(table) else kept | {"…": ["…"] * len(next(iter(kept.values())))}


def aligned(table: Written, is_words: Callable[[str], bool] = lambda name: not name) -> str:
    def width(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)

    columns = []
    for name, cells in table.items():
        widest = max(map(width, [name, *cells]))
        pads = [(cell, " " * (widest - width(cell))) for cell in [name, *cells]]
        columns.append([cell + pad if is_words(name) else pad + cell for cell, pad in pads])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns))


def as_html(table: Written) -> str:
    head = "".join(f"<th>{escape(name)}</th>" if name else "<td></td>" for name in table)
    rows = (
        f"<tr><th>{escape(label)}</th>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>"
        for label, *cells in zip(*table.values())
    )
    return f'<table class="dataframe"><thead><tr>{head}</tr></thead><tbody>{"".join(rows)}</tbody></table>'


def label(value: object) -> str:
    """A category's level, or an id. 98039.0 is written 98039."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def readable(column: np.ndarray) -> list[str]:
    """One format for the whole column, which shows at least four digits of its largest entry and two of its least."""
    sizes = np.abs(column[np.isfinite(column) & (column != 0)]).tolist() or [1]
    top, bottom = (int(f"{size:.3e}".partition("e")[2]) for size in (max(sizes), min(sizes)))
    decimals = max(2, 3 - top, 1 - bottom)
    while 2 < decimals <= 8 and all(f"{size:.{decimals}f}".endswith("0") for size in sizes):
        decimals -= 1
    style = f"z,.{decimals}f" if decimals <= 8 and top + decimals < 13 else "z.3e"
    return ["–" if np.isnan(value) else format(value, style) for value in column]
