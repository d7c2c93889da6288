"""The file that the panel is showing. Each way of reading it is worked out once."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from helpers.own_data import workbooks
from helpers.own_data.gradebook.book import Answers, Book
from helpers.own_data.gradebook.reading import read_book
from helpers.own_data.layout import Layout, find_layout
from helpers.own_data.panel.columns import Columns
from helpers.own_data.table import Missing, Raw, read_columns

Splitter = Callable[[Layout, Missing], list[Raw] | None]


class Reading(NamedTuple):
    """The options of `read_table`."""

    sheet: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    quotes: bool = True
    missing: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    data: bytes = field(repr=False)
    code: str  # that gives the file to a reader
    remark: str = ""  # on that code

    @property
    def is_workbook(self) -> bool:
        return workbooks.is_workbook(self.data)

    def as_file(self) -> io.BytesIO:
        file = io.BytesIO(self.data)
        file.name = self.name
        return file

    def call(self, reader: str, reading: Reading, **more: Any) -> str:
        given = {name: value for name, value in reading._asdict().items() if value != Reading._field_defaults[name]}
        options = {name: list(value) if isinstance(value, tuple) else value for name, value in (given | more).items()}
        arguments = [self.code, *(f"{name}={value!r}" for name, value in options.items() if value != [])]
        return f"helpers.{reader}({', '.join(arguments)})" + f"  # {self.remark}" * bool(self.remark)


uploads: dict[str, Source] = {}  # the latest, by its name


@lru_cache(maxsize=1)
def layout_of(source: Source, reading: Reading) -> Layout:
    return find_layout(source.as_file(), reading.sheet, reading.decimal, reading.encoding, reading.quotes)


@lru_cache(maxsize=1)
def columns_of(source: Source, reading: Reading, split: Splitter | None) -> Columns:
    layout = layout_of(source, reading)
    codes = Missing.of(reading.missing, layout)
    return Columns(read_columns(layout, codes, split(layout, codes) if split else None))


@lru_cache(maxsize=1)
def book_of(source: Source, reading: Reading, keep: tuple[str, ...], ignore: tuple[str, ...]) -> tuple[Book, str]:
    layout = layout_of(source, reading)
    book = read_book(layout, None, Answers(keep, ignore), Missing.of(reading.missing, layout))
    return book, source.call("read_gradebook", reading, keep=keep, ignore=ignore)


@lru_cache(maxsize=1)
def sheets_of(source: Source) -> list[str]:
    return workbooks.sheet_names(source.name, source.data) if source.is_workbook else []
