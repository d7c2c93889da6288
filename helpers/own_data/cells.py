"""A file as rows of text cells, and those rows as columns."""

import codecs
import csv
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

import numpy as np

from helpers.own_data import workbooks
from helpers.own_data.files import File
from helpers.own_data.numerals import is_number
from helpers.own_data.splitting import COMMENT, SAMPLE_ROWS, Splitter, find_splitter

MAX_COLUMNS, MAX_CELLS = 100_000, 100_000_000
SAMPLE_CHARACTERS, FEWEST_SAMPLE_ROWS = 60_000, 12
NOT_A_TABLE = re.compile(r"%PDF|\s*<(!doctype |html)", re.IGNORECASE)


def as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start :].decode("cp1252", "replace"), len(error.object)


codecs.register_error("as_windows_1252", as_windows_1252)


@dataclass(frozen=True)
class Column:
    """Each different text is kept once, and so is interpreted once."""

    texts: list[str]
    codes: np.ndarray  # for each row, its place in `texts`

    def each(self, function: Callable[[str], Any], dtype: Any = bool) -> np.ndarray:
        return np.fromiter(map(function, self.texts), dtype, len(self.texts))[self.codes]

    def cells(self) -> np.ndarray:
        return np.array(self.texts, object)[self.codes]

    def take(self, rows: np.ndarray) -> "Column":
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.texts)) > 0
        return Column([self.texts[k] for k in np.flatnonzero(used).tolist()], (np.cumsum(used) - 1)[codes])

    def after(self, cells: list[str]) -> "Column":
        """The same column with these cells ahead of it."""
        texts = list(dict.fromkeys([*self.texts, *cells])) if cells else self.texts
        return Column(texts, np.concatenate([np.array([texts.index(cell) for cell in cells], int), self.codes]))

    def __getitem__(self, row: int) -> str:
        return self.texts[self.codes[row]]


@dataclass(frozen=True)
class Cells:
    file: File
    sample: list[list[str]]  # the first rows
    notes: list[str]
    text: str = ""  # of a text file, with its splitter
    splitter: Splitter | None = None
    is_utf8: bool = False
    sheet: Sequence[list[str]] = ()  # of a workbook

    @property
    def separator(self) -> str:
        return self.splitter.separator if self.splitter else ""

    def columns(self, skip: int, width: int, most: int | None = None) -> list[Column]:
        """The rows after the first `skip`, cut or padded to one width. Comment lines come out empty."""
        rows = islice(self.splitter.rows(self.text) if self.splitter else iter(self.sheet), skip, None)
        fitted = islice(self.fitted(rows, skip, width), most)
        places: list[dict[str, int]] = [defaultdict(count().__next__) for _ in range(width)]
        codes: list[list[np.ndarray]] = [[np.zeros(0, np.int32)] for _ in range(width)]
        while block := list(islice(fitted, max(100, 100_000 // width))):  # so that few texts are held twice
            for known, blocks, cells in zip(places, codes, zip(*block)):
                blocks.append(np.fromiter(map(known.__getitem__, cells), np.int32, len(cells)))
        return [self.column(list(known), np.concatenate(blocks), skip, width) for known, blocks in zip(places, codes)]

    def column(self, texts: list[str], codes: np.ndarray, skip: int, width: int) -> Column:
        if (code := self.swallowing(texts, width)) is not None:
            raise self.stray_quote(skip + 1 + int(np.argmax(codes == code)))
        return Column(list(map(str.strip, texts)), codes)

    def fitted(self, rows: Iterator[list[str]], skip: int, width: int) -> Iterator[list[str]]:
        by_runs, number = self.splitter == Splitter(" "), skip
        try:
            for number, row in enumerate(rows, skip + 1):
                if len(row) == width:
                    yield row
                elif not row or COMMENT.match(self.separator.join(row)):
                    yield [""] * width
                elif by_runs and 2 * sum(map(is_number, row)) < len(row):
                    yield [" ".join(row), *[""] * (width - 1)]  # a sentence
                elif by_runs or any(map(str.strip, row[width:])):
                    raise ValueError(
                        f"In {self.file.name}, row {number} has {'more' if len(row) > width else 'fewer'} cells than "
                        "the header. Does a name or a number hold the separator, with no quotes round it?"
                    )
                else:
                    yield (row + [""] * width)[:width]
        except csv.Error:
            raise self.stray_quote(number + 1) from None

    def swallowing(self, texts: list[str], width: int) -> int | None:
        """Which text holds the numbers and separators of a whole row, and not merely several lines."""
        joined = "".join(texts) if self.splitter else ""
        for k, text in enumerate(texts if "\n" in joined or "\r" in joined else []):
            pieces = re.split(rf"\r?\n|[\r{self.separator}]", text) if "\n" in text or "\r" in text else []
            numbers = sum(is_number(piece.strip(' "')) for piece in pieces)
            if len(pieces) >= width and numbers and (self.separator != " " or 2 * numbers >= len(pieces)):
                return k
        return None

    def stray_quote(self, row: int) -> ValueError:
        return ValueError(
            f"In {self.file.name}, a stray quotation mark in row {row} swallows the rows after it. "
            "Remove it or close it in a text editor. If no cell needs quotation marks, use the `quotes` option."
        )


def read_cells(file: File, sheet: str | None, encoding: str | None, quotes: bool) -> Cells:
    if workbooks.is_workbook(file.data):
        rows, notes = workbooks.read_sheet(file, sheet)
        return Cells(file, rows[:SAMPLE_ROWS], notes, sheet=rows)
    text, codec = decoded(file, encoding)
    windows = not encoding and len(text) == len(file.data) and not text.isascii()
    text = text if quotes else text.replace('"', "")
    start = first_lines(text)
    if "\0" in start or NOT_A_TABLE.match(start):
        raise ValueError(f"{file.name} is neither plain text nor a workbook. Save it as CSV UTF-8, xlsx or ods.")
    splitter = find_splitter(text, start)
    notes = ["Read as Windows-1252 text. If letters look wrong, save it as CSV UTF-8."] * windows
    cells = Cells(
        file, splitter.sample(start), notes, text, splitter, codec.startswith("utf-8") and quotes and not windows
    )
    width = max(map(len, cells.sample), default=0)
    if width > MAX_COLUMNS or (width * file.data.count(b"\n") > MAX_CELLS):
        raise ValueError(
            f"{file.name} is too large, with {width:,} columns. The limits are {MAX_COLUMNS:,} columns and "
            f"{MAX_CELLS:,} cells. Copy the part that you need to a new file."
        )
    return cells


def decoded(file: File, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of its codec."""
    codec = encoding or json.detect_encoding(file.data)
    try:
        return file.data.decode(codec, "strict" if encoding else "as_windows_1252").removeprefix("\ufeff"), codec
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"{file.name} cannot be read as {encoding} text: {error}.") from None


def first_lines(text: str) -> str:
    """Enough whole lines to judge the file by."""
    end = 0
    for rows, line_end in enumerate(re.finditer(r"\r?\n|\r|\Z", text), 1):
        end = line_end.end()
        if rows == SAMPLE_ROWS or (rows >= FEWEST_SAMPLE_ROWS and end > SAMPLE_CHARACTERS):
            break
    return text[:end]
