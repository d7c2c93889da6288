"""Finding the students, the exams and the marks in a layout."""

import math
import re
from collections.abc import Sequence

import numpy as np

from helpers.numerics.tables import listed
from helpers.own_data import words
from helpers.own_data.cells import Column
from helpers.own_data.gradebook import weights
from helpers.own_data.gradebook.book import IMPORTED, MAX_CELLS, MAX_STUDENTS, Answers, Book, Entry, OwnTotal
from helpers.own_data.gradebook.columns import TOTAL, Candidate, sort_columns
from helpers.own_data.gradebook.headings import Heading, Platform, find_platform, parse_heading
from helpers.own_data.gradebook.long_form import widened
from helpers.own_data.gradebook.marks import DRESSED, Marks, are_fractions, read_marks, settled
from helpers.own_data.gradebook.people import Grid, People, find_people
from helpers.own_data.gradebook.rows import Rows, sort_rows
from helpers.own_data.layout import Layout, distinct, tidy
from helpers.own_data.numerals import is_number
from helpers.own_data.table import Missing

MAX_COLUMNS = 2_000
RESULTS = {"mean rank", "z mean", "z mean rank"}  # headings that only a grading writes


def read_book(layout: Layout, exams: Sequence[str] | None, answers: Answers, missing: Missing) -> Book:
    name = layout.cells.file.name
    if holds_results(layout.names):
        raise ValueError(f"{name} holds the results of a grading, not marks. Give the gradebook that they came from.")
    platform, grid = read_grid(layout)
    headings = grid.headings
    left_out = {h.column: "as you asked" for h in grid.headings if answers.keeps(h.column, h.name) is False}
    grid, used_up = widened(without(grid, left_out), layout, missing)
    chosen = choose(exams, grid.headings) if exams is not None else []
    kept = {j for j, h in enumerate(grid.headings) if j in chosen or answers.keeps(h.column, h.name)}
    people = find_people(grid, kept, surname_first=platform.name == "Canvas")
    columns = {
        j: read_marks(heading, cells, layout, missing)
        for j, (heading, cells) in enumerate(zip(grid.headings, grid.columns))
        if j not in people.roles
    }
    judged = [columns[j] for j in chosen or columns]
    rows = sort_rows(grid, people, judged, answers, platform, layout.header_row or 0)
    answers.require_all_used()
    if not len(rows.students):
        raise ValueError(f"{name} lists no students.")
    people = people.take(rows.students)

    candidates = as_candidates(columns, rows, kept, only_chosen=bool(chosen))
    sort_columns(candidates, platform, min((j for j in people.roles if people.roles[j] == "name"), default=0))
    found = [c for c in candidates if not c.why_not]
    found.sort(key=lambda c: chosen.index(c.place) if c.place in chosen else len(chosen))
    if not any(c.marks.count(Entry.MARK) for c in found):
        others = [f"{note} The `sheet` option chooses another." for note in layout.cells.notes if layout.cells.sheet]
        raise ValueError(" ".join([f"Found no marks in {name}. Its columns are {listed(layout.names)}.", *others]))
    students, numbers, notes = people.labels(), grid.numbers[rows.students], [*layout.notes, *rows.notes]
    marks = np.column_stack([as_numbers(c, students, numbers, notes) for c in found])
    require_each_once(people, marks, numbers)
    roles = {grid.headings[j].column: role for j, role in people.roles.items()}
    left_out |= used_up | roles | {c.marks.heading.column: c.why_not for c in candidates if c.why_not}
    titles = distinct([c.marks.heading.name for c in found])
    totals = [c for c in candidates if c.marks.count(Entry.MARK) and is_total(c)]
    identifying = [j for j, h in enumerate(grid.headings) if j in people.roles or h.column.casefold() == "section"]
    bands = [[parse_heading(cell, platform, layout.notation) for cell in row] for row in above_header(layout).values()]
    return Book(
        students=students,
        exams=titles,
        marks=marks,
        entries=np.column_stack([c.marks.entries for c in found]),
        tops=np.array([c.top for c in found]),
        ids=people.ids.tolist(),
        weights=weights.from_headings(found, headings, bands)
        if rows.weights is None
        else weights.from_row(found, columns, rows.weights),
        one_paper=platform.one_paper or is_one_paper(found, totals),
        name=name,
        platform=platform.name,
        identity={grid.headings[j].column: grid.columns[j].cells()[rows.students].tolist() for j in identifying},
        totals=[OwnTotal(c.marks.heading.column, c.values, c.top) for c in totals],
        used={title: c.marks.heading.column for title, c in zip(titles, found)},
        left_out={column: left_out[column] for column in layout.names if column in left_out},
        notes=notes,
        rows=numbers.tolist(),
        other_rows=rows.others,
    )


def holds_results(columns: list[str]) -> bool:
    """A platform that has imported a grade gives it back among the marks, with its own additions to the headings."""
    is_import = any(column.startswith(IMPORTED) for column in columns) and not re.search(r"[(\[<:]", "".join(columns))
    return is_import or set(columns) >= RESULTS


def read_grid(layout: Layout) -> tuple[Platform, Grid]:
    cells, width = layout.cells, len(layout.names)
    if layout.header_row is None:
        raise ValueError(f"Row {layout.first_row} of {cells.file.name} holds marks. Add the column names above it.")
    if width > MAX_COLUMNS:
        raise ValueError(f"{cells.file.name} has over {MAX_COLUMNS:,} columns, the limit for a gradebook.")
    limit = min(MAX_STUDENTS, MAX_CELLS // width)
    columns = cells.columns(layout.header_row, width, most=limit + 1)
    if len(columns[0].codes) > limit:
        raise ValueError(f"{cells.file.name} has over {limit:,} rows, the limit for a gradebook of this width.")
    columns = [Column(list(map(tidy, column.texts)), column.codes) for column in columns]
    filled = np.flatnonzero(np.any([column.each(bool) for column in columns], axis=0))
    columns = [column.take(filled) for column in columns]
    platform = find_platform(layout.names, [column[k] for k in range(min(3, len(filled))) for column in columns])
    headings = [parse_heading(name, platform, layout.notation) for name in layout.names]
    amounts = {k: (row + [""] * width)[:width] for k, row in above_header(layout).items() if holds_amounts(row)}
    columns = [column.after([row[j] for row in amounts.values()]) for j, column in enumerate(columns)]
    grid = Grid(np.array([*amounts, *(filled + layout.header_row + 1).tolist()], int), headings, columns)
    return platform, without(grid, {h.column: "" for h, c in zip(headings, columns) if is_margin(h, c)})


def above_header(layout: Layout) -> dict[int, list[str]]:
    """Those rows, by their numbers."""
    return {k: list(map(tidy, row)) for k, row in enumerate(layout.cells.sample[: (layout.header_row or 1) - 1], 1)}


def holds_amounts(row: list[str]) -> bool:
    """Whether a row is numbers after at most a label, as maxima and weights are."""
    filled = [cell for cell in row if cell]
    amounts = [bool(is_number(cell) or DRESSED.fullmatch(cell)) for cell in filled]
    return sum(amounts) > 1 and all(amounts[1:])


def is_margin(heading: Heading, column: Column) -> bool:
    return bool(re.fullmatch(r"column \d+", heading.column)) and not any(column.texts)


def without(grid: Grid, columns: dict[str, str]) -> Grid:
    kept = [j for j, heading in enumerate(grid.headings) if heading.column not in columns]
    return Grid(grid.numbers, [grid.headings[j] for j in kept], [grid.columns[j] for j in kept])


def choose(exams: Sequence[str], headings: list[Heading]) -> list[int]:
    """The columns that the caller means, by their full names or their exams' names."""
    if isinstance(exams, str) or not len(exams):
        raise ValueError("Give the exams as a list of column names.")
    places = list(enumerate(headings))
    known = {heading.name.casefold(): j for j, heading in reversed(places)}
    known |= {heading.column.casefold(): j for j, heading in places} | {heading.column: j for j, heading in places}
    wanted = [tidy(str(exam)) for exam in exams]
    if unknown := [exam for exam in wanted if exam not in known and exam.casefold() not in known]:
        raise ValueError(f"There is no column '{unknown[0]}'. The file has {listed([h.column for h in headings])}.")
    return list(dict.fromkeys(known[exam if exam in known else exam.casefold()] for exam in wanted))


def as_candidates(columns: dict[int, Marks], rows: Rows, kept: set[int], only_chosen: bool) -> list[Candidate]:
    own = {j: marks.take(rows.students) for j, marks in columns.items()}
    holders = maxima_columns(own, kept)
    headings = [marks.heading.name for marks in own.values()]
    candidates = []
    for j, marks in own.items():
        stated = [columns[j].amount(rows.maxima)] if rows.maxima is not None else []
        stated += [np.nanmax(own[k].values) for k in holders if holders[k] == j]
        marks, top = settled(marks, next((x for x in stated if not math.isnan(x)), marks.heading.top), headings)
        read_only = rows.maxima is not None and bool(re.fullmatch(r"\(\D+\)", columns[j].cells[rows.maxima]))
        why_not = "maxima" if j in holders else "not chosen" if only_chosen and j not in kept else ""
        candidates.append(Candidate(marks, top, j, j in kept, read_only, why_not))
    return candidates


def maxima_columns(columns: dict[int, Marks], kept: set[int]) -> dict[int, int | None]:
    """The columns that give one maximum for everyone, each with the column whose maximum it is."""
    numeric = {j: marks for j, marks in columns.items() if marks.count(Entry.MARK)}
    constant = [j for j, own in numeric.items() if j not in kept and np.nanmin(own.values) == np.nanmax(own.values)]
    extended = {
        (k, j): parts[1]
        for k in constant
        for j, marks in columns.items()
        if (parts := re.fullmatch(rf"{re.escape(marks.heading.words)}[ (-]+(\D+?)\)?", columns[k].heading.words))
    }
    endings = list(extended.values())
    holders: dict[int, int | None] = {
        k: j for (k, j), ending in extended.items() if words.MAXIMUM.fullmatch(ending) or endings.count(ending) > 1
    }
    for k in [k for k in constant if words.MAXIMUM.fullmatch(columns[k].heading.words)]:
        holders[k] = k - 1 if k - 1 in numeric else None
    return holders


def is_total(candidate: Candidate) -> bool:
    named = candidate.sounds_like_a_total or candidate.marks.heading.is_computed
    return candidate.why_not == TOTAL or (candidate.why_not == "not chosen" and named)


def as_numbers(exam: Candidate, students: list[str], rows: np.ndarray, notes: list[str]) -> np.ndarray:
    marks, column = exam.marks, exam.marks.heading.column
    for k in np.flatnonzero(marks.entries == Entry.WORDS)[:1]:
        raise ValueError(
            f"{students[k]} (row {rows[k]}) has '{marks.cells[k]}' in '{column}', which is not a mark. Write a number "
            "like the others, or EX if excused, or leave it blank. The `missing` option adds words for no mark, and "
            "`ignore` leaves out a column or a row."
        )
    if exam.top == 100 and not marks.out_of and are_fractions(marks.values):
        notes.append(f"Read '{column}' as percentages stored as fractions: 0.5 is 50.")
        return (100 * marks.values).round(10)
    return marks.values


def require_each_once(people: People, marks: np.ndarray, rows: np.ndarray) -> None:
    """Two students may share a name, but not an id; and with the same marks too, they are probably one."""
    seen: dict[object, int] = {}
    for k, (name, id_) in enumerate(zip(people.names, people.ids)):
        by_id = id_ and not people.ids_only_count
        first = seen.setdefault(id_.casefold() if by_id else (name.casefold(), marks[k].tobytes()), k)
        if first != k and (by_id or name):
            what = f"The id '{id_}' is" if by_id else f"'{name}' is, with the same marks,"
            raise ValueError(
                f"{what} in both row {rows[first]} and row {rows[k]}. Give each student one row and their own id, "
                f"or leave one out by giving 'row {rows[k]}' to the `ignore` option."
            )


def is_one_paper(exams: list[Candidate], totals: list[Candidate]) -> bool:
    """Questions are numbered as such, and the file adds them up. Q1 alone could be a quiz, or a quarter."""
    names = [exam.marks.heading.name for exam in exams]
    quiz_report = all(re.fullmatch(r"\w\.? ?\d+ /\d+[.,]\d+", exam.marks.heading.column) for exam in exams)
    if len(exams) < 2 or not (quiz_report or all(map(words.QUESTION.match, names))):
        return False
    points = np.nansum([exam.values for exam in exams], axis=0)
    added = any(np.nanmax(np.abs(t.values - points * np.nansum(t.values) / (points.sum() or 1))) < 0.51 for t in totals)
    return quiz_report or added or all(re.match(r"\D{4}", name) for name in names)
