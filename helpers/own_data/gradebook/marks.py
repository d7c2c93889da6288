"""One column's cells as marks."""

import math
import re
from dataclasses import dataclass, replace

import numpy as np

from helpers.own_data import words
from helpers.own_data.cells import Column
from helpers.own_data.gradebook.book import Entry
from helpers.own_data.gradebook.headings import AMOUNT, Heading, narrow
from helpers.own_data.layout import Layout
from helpers.own_data.table import Missing

FRACTION = re.compile(rf"({AMOUNT}) ?/ ?([1-9]\d*)")  # 7/10
DRESSED = words.pattern(rf"[(\[]?(/|out of|max\w*\.?:?)? ?({AMOUNT}) ?([^\W\d]+\.?)?[)\]]?")  # /50, 50 pts, (50)
BRACKETED = re.compile(r"(?P<start>.+[(\[])(?P<top>[5-9]|[1-9]\d\d?) ?(?P<unit>[^\W\d]*)\.?[)\]]")
GAPS = {Entry.BLANK: words.BLANK, Entry.EXCUSED: words.EXCUSED, Entry.NOT_ASSIGNED: words.NOT_ASSIGNED}


@dataclass(frozen=True)
class Marks:
    """Each array has an entry for each row."""

    heading: Heading
    cells: Column
    entries: np.ndarray
    values: np.ndarray  # NaN for no mark
    amounts: dict[str, float]  # the numbers inside texts such as "50 pts"
    out_of: dict[str, float]  # for the texts that say so themselves: 10 for 7/10, 100 for 82%

    def take(self, rows: np.ndarray) -> "Marks":
        cells = self.cells.take(rows)
        out_of = {text: self.out_of[text] for text in self.out_of.keys() & cells.texts}
        return replace(self, cells=cells, entries=self.entries[rows], values=self.values[rows], out_of=out_of)

    def amount(self, row: int) -> float:
        return self.amounts.get(self.cells[row], self.values[row])

    def count(self, entry: Entry) -> int:
        return int(np.count_nonzero(self.entries == entry))


def read_marks(heading: Heading, cells: Column, layout: Layout, missing: Missing) -> Marks:
    texts = cells.texts
    values = layout.numbers(texts, heading.column)
    entries = np.zeros(len(texts), np.int8)
    amounts, out_of = {}, {}
    for k, (text, value) in enumerate(zip(texts, values.tolist())):
        if math.isfinite(value) and text[-1] not in ")-" and value not in missing.numbers:  # "2-" is no negative mark
            if text[-1] == "%":
                out_of[text] = 100.0
        elif parts := FRACTION.fullmatch(text):
            values[k], out_of[text] = layout.numbers([parts[1]], heading.column)[0], float(parts[2])
        else:
            said = Entry.BLANK if missing.spells(text) or value in missing.numbers else Entry.WORDS
            values[k], entries[k] = math.nan, next((gap for gap in GAPS if GAPS[gap].fullmatch(text)), said)
            if (parts := DRESSED.fullmatch(text)) and not words.MONTH.search(text):
                amounts[text] = layout.numbers([parts[2]], heading.column)[0]
    return Marks(heading, cells, entries[cells.codes], values[cells.codes], amounts, out_of)


def settled(marks: Marks, top: float, others: list[str]) -> tuple[Marks, float]:
    """The students' marks in one unit, and their maximum. A cell that cannot be put in that unit counts as words."""
    scales = marks.cells.each(lambda text: marks.out_of.get(text, math.nan), float) if marks.out_of else None
    if scales is None or np.isnan(scales).all():
        return marks, bracketed_maximum(marks, others) if math.isnan(top) else top
    stated, percent = ~np.isnan(scales), marks.cells.each(lambda text: text.endswith("%"))
    if math.isnan(top) and stated.sum() == marks.count(Entry.MARK):
        top = scales[stated][0]
    unfit = stated & (math.isnan(top) | ((scales != top) & ~percent))
    values = np.where(percent & (top != 100), marks.values * top / 100, marks.values)
    entries = np.where(unfit, Entry.WORDS, marks.entries).astype(np.int8)
    return replace(marks, values=np.where(unfit, np.nan, values), entries=entries), top


def bracketed_maximum(marks: Marks, columns: list[str]) -> float:
    """The 40 of "Essay (40)" or "Tema (40 punti)", if the marks bear it out and it numbers no essay of several."""
    parts = BRACKETED.fullmatch(narrow(marks.heading.name))
    if not parts or words.TIME.fullmatch(parts["unit"]):
        return math.nan
    is_numbering = sum(narrow(other).startswith(parts["start"]) for other in columns) > 1
    best = np.nanmax(marks.values, initial=0) / int(parts["top"])
    return int(parts["top"]) if not is_numbering and 0.5 < best <= (1 if parts["unit"] else 1.2) else math.nan


def are_fractions(values: np.ndarray) -> bool:
    """A spreadsheet stores 82% as 0.82."""
    return bool(np.nanmax(values, initial=0) <= 1.5 and (values % 1 > 0).any())
