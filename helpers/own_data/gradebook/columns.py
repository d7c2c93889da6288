"""Telling a gradebook's exams from its totals and its other numbers."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from helpers.own_data import words
from helpers.own_data.gradebook.book import IMPORTED, NO_MARKS, Doubt, Entry
from helpers.own_data.gradebook.headings import Platform, stem
from helpers.own_data.gradebook.marks import Marks
from helpers.own_data.gradebook.totals import Formula, Search, is_ranking
from helpers.own_data.numerals import common_step, rounding_unit

TOTAL, COPY, NOT_AN_EXAM = "total or other computed column", "another column again", "not an exam"
SURE, SUSPICIOUS = 2e-4, 5e-3  # chances that an exam would fit a formula so well
FEWEST_TO_COMPARE = 6  # students


@dataclass
class Candidate:
    marks: Marks
    top: float
    place: int  # among the file's columns
    is_chosen: bool  # the caller said to grade it
    is_read_only: bool
    why_not: str = ""
    question: str = ""
    formula: Formula | None = None
    follows_another: bool = False
    is_in_a_total: bool = False
    in_series: bool = field(init=False, default=False)

    @property
    def name(self) -> str:
        return self.marks.heading.words

    @property
    def values(self) -> np.ndarray:
        return self.marks.values

    @property
    def is_in_percent(self) -> bool:
        return self.top == 100 and ("%" in self.marks.heading.column or bool(self.marks.out_of))

    @property
    def is_declared(self) -> bool:
        """Whether the file says that it is graded, by more than a word."""
        return self.marks.heading.is_item or self.in_series or (self.top >= 0 and not self.is_in_percent)

    @property
    def sounds_like_an_exam(self) -> bool:
        return self.marks.heading.is_item or self.in_series or bool(words.EXAM.search(self.name))

    @property
    def sounds_like_a_total(self) -> bool:
        return bool(words.TOTAL.fullmatch(re.sub(r" \(\d\)$", "", self.name))) and not self.marks.heading.is_item


def sort_columns(candidates: list[Candidate], platform: Platform, names_at: int) -> None:
    """Say why each candidate that is no exam is not. `names_at` is the place of the students' names."""
    stems = Counter(stem(candidate.name) for candidate in candidates)
    for candidate in candidates:
        candidate.in_series = bool(stem(candidate.name)) and stems[stem(candidate.name)] > 1
        candidate.why_not = candidate.why_not or ("" if candidate.is_chosen else by_itself(candidate, platform))
    numeric = [c for c in candidates if not c.why_not and c.marks.count(Entry.MARK)]
    if numeric:
        find_computed(numeric)
    remaining = [c for c in numeric if not c.why_not]
    for candidate in remaining:
        if not candidate.is_chosen and not candidate.question:
            beside_the_others(candidate, [c for c in remaining if c is not candidate], platform, names_at)
    doubted = [c for c in candidates if c.question and not c.why_not and not c.is_chosen]
    if doubted:
        raise Doubt({c.marks.heading.column: f"Is '{c.marks.heading.column}' an exam? {c.question}" for c in doubted})


def by_itself(candidate: Candidate, platform: Platform) -> str:
    marks, heading = candidate.marks, candidate.marks.heading
    numbers, worded = marks.count(Entry.MARK), marks.count(Entry.WORDS)
    stated = heading.is_item or candidate.top >= 0
    if heading.is_computed or candidate.is_read_only or IMPORTED.casefold() in heading.column.casefold():
        return TOTAL
    if platform.others == "leave" and not heading.is_item:
        return NOT_AN_EXAM
    if not stated and words.DETAIL.fullmatch(candidate.name) and (worded or not numbers):
        return NOT_AN_EXAM
    if numbers:
        return ""
    if not worded:
        return "" if stated and candidate.top != 0 and not candidate.sounds_like_a_total else NO_MARKS
    if (stated or candidate.in_series) and not words.DETAIL.fullmatch(candidate.name):
        example = marks.cells[int(np.argmax(marks.entries == Entry.WORDS))]
        short = len(example) < 12 and not re.search(r"\d[:/-]\d", example)
        candidate.question = f"It holds '{example}' and no numbers, and only numbers can count." * short
    return "" if candidate.question else "no numbers"


def find_computed(columns: list[Candidate]) -> None:
    """Take out totals until no more are found, since one total can hide the parts of the next; then copies."""
    X = np.column_stack([c.values for c in columns])
    search = Search(X, np.array([c.top for c in columns]), [stem(c.name) for c in columns])
    order = sorted(range(len(columns)), key=lambda j: (not columns[j].sounds_like_a_total, -j))
    pool, found = list(range(len(columns))), True
    while found:
        found = False
        for j in [j for j in order if j in pool and not columns[j].is_chosen]:
            totals = [k for k, c in enumerate(columns) if c.why_not]
            used = {part for c in columns if c.why_not and c.formula for part in c.formula.parts}
            subtotals = [sorted({*totals, *pool} - used)] if totals else []
            formulas = list(search.formulas(j, pool, *subtotals))
            formula = min(formulas, key=lambda f: (not f.exact, not f.is_sum, f.chance), default=None)
            if judge_formula(columns[j], formula, columns):
                pool.remove(j)
                found = True
    for j in sorted(pool, key=lambda j: (columns[j].top >= 0, not columns[j].sounds_like_a_total, -j)):
        for k in [] if columns[j].is_chosen else search.copies(j, list(range(len(columns)))):
            judge_copy(columns[j], columns[k], search.is_multiple(j, k), is_alone=len(pool) == 2)
    for j in pool:  # too few rows to show it, but the names do
        twins = [c for c in columns if c is not columns[j] and c.name == columns[j].name and not c.why_not]
        if not columns[j].is_chosen and math.isnan(columns[j].top) and any(twin.top == 100 for twin in twins):
            columns[j].why_not = COPY


def judge_formula(column: Candidate, formula: Formula | None, columns: list[Candidate]) -> bool:
    column.question = ""
    if not formula:
        return False
    enough = SURE**2 if column.sounds_like_an_exam else SUSPICIOUS if formula.is_sum else SURE
    if formula.exact and (formula.chance < enough or column.sounds_like_a_total):
        column.why_not, column.formula = TOTAL, formula
        for k in formula.parts:
            columns[k].is_in_a_total = True
    elif formula.chance < (SURE * formula.exact if column.sounds_like_an_exam else SUSPICIOUS):
        parts = ", ".join(f"'{columns[k].marks.heading.name}'" for k in formula.parts[:6])
        column.question = f"It is {'' if formula.exact else 'very nearly '}a sum or weighted mean of {parts}."
    return bool(column.why_not)


def judge_copy(column: Candidate, original: Candidate, is_multiple: bool, is_alone: bool) -> None:
    if (
        original.why_not == COPY
        or column.why_not
        or original.follows_another
        or (original.why_not and column.is_in_a_total)
    ):
        return
    related = named_alike(column.name, original.name)
    restated = related and (column.name != original.name or original.top == 100 != column.top)
    plenty = len(np.unique(column.values[np.isfinite(column.values)])) > FEWEST_TO_COMPARE
    if original.why_not == TOTAL and (is_multiple or plenty) and not column.sounds_like_an_exam:
        column.why_not = TOTAL
    elif is_multiple and (column.sounds_like_a_total or restated):
        column.why_not = COPY
        if column.sounds_like_a_total and not (original.is_declared or original.sounds_like_an_exam or is_alone):
            original.question = f"'{column.marks.heading.column}' restates it, as it would a total."
    elif related or (plenty and not (column.sounds_like_an_exam and original.sounds_like_an_exam)):
        column.question, column.follows_another = f"It follows '{original.marks.heading.column}' exactly.", True


def named_alike(one: str, other: str) -> bool:
    """As "Essay" and "Essay %" are, or "Essay (raw)" and "Essay (scaled)"."""
    alike = [a == b for a, b in zip(*(re.findall(r"[^\W_]+", name.casefold()) for name in (one, other)))]
    return (any(alike) and all(alike)) or "" != one.rpartition("(")[0] == other.rpartition("(")[0]


def beside_the_others(column: Candidate, others: list[Candidate], platform: Platform, names_at: int) -> None:
    """Whether a column that nothing computes behaves as the other marks do."""
    if not others:
        return
    peers = [c for c in others if c.sounds_like_an_exam or c.is_declared]
    supported, name, values = bool(peers), column.name, column.values[np.isfinite(column.values)]
    agreement, coherence = correlations(column, peers if len(peers) > 1 else others)
    level = np.nanmedian([np.nanmax(c.values) for c in peers or others])
    could_be_marks = np.ptp(values) > 0 and 0.4 * level < values.max() < 2.5 * level
    is_last_of_moodle = platform.name == "Moodle" and all(c.place < column.place for c in others)
    suggests_ranks = words.RANK.fullmatch(name) or agreement < -0.7 or len(values) > 9
    if is_ranking(values) and suggests_ranks and not column.is_declared:
        column.why_not = "ranks or row numbers"
    elif column.marks.heading.is_item or (column.is_in_a_total and not column.sounds_like_a_total):
        return
    elif column.sounds_like_a_total or is_last_of_moodle:
        column.question = "It looks like a total, but is no sum or mean of the other columns."
    elif column.is_declared and (column.top >= 0 or not words.NOT_A_MARK.search(name)):
        return
    elif words.DETAIL.fullmatch(name) and not could_be_marks:
        column.why_not = NOT_AN_EXAM
    elif words.DETAIL.fullmatch(name) or words.NOT_A_MARK.search(name):
        column.question = "Its heading suggests something else."
    elif platform.others == "ask":
        column.question = f"It is not written as {platform.name} writes its graded items."
    elif column.sounds_like_an_exam or words.BONUS.search(name):
        return
    elif column.place < names_at and len(np.unique(values)) == len(values) and not agreement > 0.4:
        column.question = "It comes before the names and differs for everyone, as an id would."
    elif np.ptp(values) == 0 and len(values) >= (3 if 0 < values[0] < level / 3 else FEWEST_TO_COMPARE):
        column.question = f"It is {values[0]:g} for everyone."
    elif column.is_in_percent and not any(c.is_in_percent for c in others):
        column.question = "It is in percent, and the exams are not."
    elif len(values) >= FEWEST_TO_COMPARE and values.max() <= min(4, level / 3) and rounding_unit(values) == 1:
        column.question = "It holds only small whole numbers, as a code would."
    elif len(others) > 1 and rounding_unit(4 * values) < 1 == min(rounding_unit(2 * c.values) for c in others):
        column.question = "It has decimals, as a computed column would, and the other marks have none."
    elif coherence > 0.6 and agreement < (0.35 if supported else min(0.2, coherence - 3 / math.sqrt(len(values)))):
        column.question = "The other marks rise and fall together, and it does not go with them."
    elif supported and is_coarse(values, peers) and len(values) >= FEWEST_TO_COMPARE:
        column.question = "It takes only a few round values, unlike the exams."


def is_coarse(values: np.ndarray, peers: list[Candidate]) -> bool:
    few = len(np.unique(values)) <= min(len(values) / 2, 6)
    return few and common_step(values) >= 5 * max(common_step(peer.values) for peer in peers)


def correlations(column: Candidate, others: list[Candidate]) -> tuple[float, float]:
    """The column's mean correlation with the others, and theirs with one another. NaN if too few students show it."""
    X = np.column_stack([c.values[:1000] for c in [column, *others[:12]]])
    X = X[:, (np.arange(X.shape[1]) == 0) | (np.isfinite(X).mean(axis=0) > 0.7)]
    X = X[np.isfinite(X).all(axis=1)]
    X = X[:, np.ptp(X, axis=0) > 0] if len(X) >= FEWEST_TO_COMPARE and np.ptp(X[:, 0]) > 0 else X[:, :0]
    if X.shape[1] < 2:
        return math.nan, math.nan
    R = np.corrcoef(X.T)
    between = R[1:, 1:][np.triu_indices(len(R) - 1, 1)]
    return float(R[0, 1:].mean()), float(between.mean()) if len(between) else math.nan
