"""What each exam is out of, and whether the marks can be put on one scale."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from helpers.numerics.tables import listed
from helpers.own_data import words
from helpers.own_data.gradebook.book import Book
from helpers.own_data.gradebook.marks import are_fractions
from helpers.own_data.numerals import Notation

UNLIKE_SCALES = 1.5  # one exam's top mark over another's
FAR_OVER = 1.5  # a mark over its maximum: more than extra credit would explain
Maxima = float | Sequence[float] | Mapping[Any, float] | None


class UnknownMaxima(ValueError):
    """The exams cannot be compared until the caller says what these were out of."""

    def __init__(self, reason: str, exams: Sequence[str]) -> None:
        self.reason, self.exams = reason, list(exams)
        super().__init__(f"{reason} Give max_points for {listed(exams)}, or ignore any column that is no exam.")


def maxima(book: Book, given: Any) -> np.ndarray:
    """Each exam's maximum, with 0 for a bonus. All are NaN if the marks are taken to be on one scale."""
    tops, named = book.tops.astype(float), np.zeros(len(book.exams), bool)
    if hasattr(given, "items"):
        places = {name.casefold(): j for j, exam in enumerate(book.exams) for name in (book.used.get(exam, exam), exam)}
        for exam, top in given.items():
            j = book.exams.index(str(exam)) if str(exam) in book.exams else places.get(str(exam).casefold())
            if j is None:
                raise ValueError(f"There is no exam '{exam}'. The exams are {listed(book.exams)}.")
            tops[j], named[j] = top, True
    elif given is not None and np.size(given) == len(tops):
        tops[:], named[:] = np.ravel(given), True
    elif given is not None:
        if np.size(given) != 1:
            raise ValueError(f"There are {np.size(given)} maxima for {len(tops)} exams: {listed(book.exams)}.")
        tops[tops != 0] = np.ravel(given)[0]
        best = np.fmax.reduce(book.marks, axis=0)
        tiny = (best > 0) & (best <= tops / 10) & [not are_fractions(column) for column in book.marks.T]
        if tiny.any() and 0.5 < np.nanmax(best) / tops.max() <= FAR_OVER:
            raise UnknownMaxima(
                f"No mark in {listed(chosen(book, tiny))} is over a tenth of that maximum. A bonus has 0.", book.exams
            )
    if (wrong := (tops < 0) | np.isinf(tops) | (tops == 0).all()).any():
        raise ValueError(f"The maximum for {listed(chosen(book, wrong))} must be a number above 0, or 0 for a bonus.")
    bonus = np.array([bool(words.BONUS.search(exam)) for exam in book.exams]) & (tops != 0) & ~named
    if (bonus := bonus & np.isfinite(book.marks).any(axis=0)).any():
        raise UnknownMaxima("A bonus adds only to what was earned if its maximum is 0.", chosen(book, bonus))
    return tops


def chosen(book: Book, which: np.ndarray) -> list[str]:
    return [exam for exam, is_chosen in zip(book.exams, which) if is_chosen]


def check_scale(book: Book, tops: np.ndarray, notes: list[str]) -> None:
    marks = book.marks
    highest, lowest = np.fmax.reduce(marks, axis=0), np.fmin.reduce(marks, axis=0)
    refuse_marks(book, np.abs(marks) > 1e12, "which is too large to be a mark")
    if (lowest < 0).any():
        notes.append(f"Marks below 0 in {listed(chosen(book, lowest < 0))} count as they stand.")
    if np.isnan(tops).all():
        varied = np.flatnonzero(highest > lowest)
        if len(varied) and highest[varied].max() > UNLIKE_SCALES * highest[varied].min() > 0:
            low, high = varied[highest[varied].argmin()], varied[highest[varied].argmax()]
            raise UnknownMaxima(
                f"The exams seem to be on different scales: the top mark is {highest[low]:g} in '{book.exams[low]}' "
                f"but {highest[high]:g} in '{book.exams[high]}'.",
                book.exams,
            )
        notes.append("No maxima were given, so the exams are taken to be on one scale.")
        return
    if (unknown := np.isnan(tops) & np.isfinite(highest)).any():
        raise UnknownMaxima("Only some exams have a maximum.", chosen(book, unknown))
    refuse_marks(
        book, (marks > FAR_OVER * tops) & (tops > 0), "far above that exam's maximum. Correct one or the other"
    )
    too_fine = (tops >= 50) | ((tops >= 5) & (marks % 0.25 > 0).any(axis=0))
    if small := chosen(book, too_fine & np.array([are_fractions(column) for column in marks.T])):
        raise ValueError(f"The marks in {listed(small)} look like fractions, 0.5 for 50%. Give 1 as their maximum.")
    if over := chosen(book, (highest > tops) & (tops > 0)):
        notes.append(f"Marks above the maximum in {listed(over)} count as extra credit.")


def refuse_marks(book: Book, wrong: np.ndarray, why: str) -> None:
    for i, j in np.argwhere(wrong)[:1]:
        raise ValueError(f"Student '{book.students[i]}' has {book.marks[i, j]:g} in '{book.exams[j]}', {why}.")


def parse_maxima(texts: list[str]) -> list[float] | dict[str, float] | None:
    """Maxima as typed: numbers, or NAME=NUMBER pairs."""
    texts = [part for text in texts for part in ([text] if "=" in text else text.split()) if part.strip()]
    pairs = [text.rpartition("=") for text in texts]
    if unclear := [top for _, _, top in pairs if "," in top]:
        raise ValueError(f"Is '{unclear[0]}' one maximum or several? Give each on its own, with a point for decimals.")
    names, tops = [name.strip() for name, _, _ in pairs], [Notation(".").number(top) for _, _, top in pairs]
    if not all(top >= 0 for top in tops) or any(names) != (all(names) and bool(names)):
        raise ValueError(f"Give the maxima as numbers, or all as NAME=NUMBER, not {listed(texts)}.")
    return dict(zip(names, tops)) if any(names) else tops or None
