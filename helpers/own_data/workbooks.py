"""One sheet of an xlsx, xls or ods workbook, as rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import IO, Any
from xml.parsers import expat

from helpers.numerics.tables import listed
from helpers.own_data.files import File, require_size

MAX_CELLS = 10_000_000
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how workbooks begin, whatever they are called
XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>/]*>')  # one that is not empty


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


@contextmanager
def opened(file: File) -> Iterator[Any]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if file.data.startswith(ZIP):
            require_small_sheets(file)
        yield CalamineWorkbook.from_filelike(io.BytesIO(file.data))
    except (CalamineError, zipfile.BadZipFile, expat.ExpatError) as error:
        raise ValueError(f"{file.name} is damaged, locked with a password, or not a spreadsheet: {error}") from None


def read_sheet(file: File, sheet: str | None) -> tuple[list[list[str]], list[str]]:
    """The sheet's rows, and a note on which sheet it is."""
    from python_calamine import SheetVisibleEnum

    with opened(file) as book:
        load = partial(book.get_sheet_by_name, load_merged_cells=False)
        if sheet is None:
            visible = [about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
            chosen = next((one for one in map(load, visible) if one.height > 2 and one.width > 1), None)
            chosen = chosen or load((visible or book.sheet_names)[0])
        elif sheet in book.sheet_names:
            chosen = load(sheet)
        else:
            raise ValueError(f"{file.name} has no sheet '{sheet}'. It has {listed(book.sheet_names)}.")
    Rectangle(file.name).reach(chosen.total_height + 1, chosen.total_width + 1)
    rows = [list(map(as_typed, row)) for row in chosen.to_python(skip_empty_area=False, preserve_errors=True)]
    others = [other for other in book.sheet_names if other != chosen.name]
    return rows, [f"Read the sheet '{chosen.name}', and not {listed(others)}."] if others and sheet is None else []


def sheet_names(name: str, data: bytes) -> list[str]:
    with opened(File(name, data, None)) as book:
        return book.sheet_names


def as_typed(cell: Any) -> str:
    """Workbooks hold 7 as 7.0, and an error such as #DIV/0! as an object."""
    if isinstance(cell, float):
        return str(int(cell) if cell.is_integer() and abs(cell) < 1e16 else cell)
    return str(getattr(cell, "value", cell))


class Rectangle:
    """From A1 to a sheet's furthest cells. Calamine sets aside memory for all of it, so it is measured first."""

    def __init__(self, name: str) -> None:
        self.name, self.rows, self.columns = name, 0, 0

    def reach(self, row: int, column: int) -> None:
        self.rows, self.columns = max(self.rows, row), max(self.columns, column)
        if self.rows * self.columns > MAX_CELLS:
            raise ValueError(
                f"A sheet of {self.name} spans {self.rows:,} rows and {self.columns:,} columns, because of cell "
                f"{column_letters(column)}{row}. The limit is {MAX_CELLS:,} cells. If that cell is a stray, delete it."
            )


def require_small_sheets(file: File) -> None:
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        require_size(f"Unpacked, {file.name}", sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            if member == "content.xml":
                with archive.open(member) as xml:
                    measure_ods(file.name, xml)
            elif re.fullmatch(r"xl/worksheets/[^/]+\.xml", member):
                rectangle = Rectangle(file.name)
                for row, column in xlsx_cells(archive.read(member)):
                    if row > rectangle.rows or column > rectangle.columns:
                        rectangle.reach(row, column)


def xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    return ((int(cell[2]), column_number(cell[1])) for cell in XLSX_CELL.finditer(xml))


def measure_ods(name: str, xml: IO[bytes]) -> None:
    """An ods sheet gives no addresses, only how often each row and cell repeats."""
    rectangle, row, column = Rectangle(name), 0, 0

    def begin(tag: str, attributes: dict[str, str]) -> None:
        nonlocal rectangle, row, column
        if tag in ("table:table-cell", "table:covered-table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes or "table:formula" in attributes:
                rectangle.reach(row, column)
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "table:table":
            rectangle, row = Rectangle(name), 0

    parser = expat.ParserCreate()
    parser.StartElementHandler = begin
    parser.ParseFile(xml)


@cache
def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters)))


def column_letters(number: int) -> str:
    return column_letters((number - 1) // 26) + chr(65 + (number - 1) % 26) if number else ""
