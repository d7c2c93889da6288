"""Telling a gradebook's students from its rows of maxima, weights and statistics.

A row's label and its numbers each give some points of evidence that it is no student. With SURE points it is left
out. With one fewer, the teacher is asked.
"""

import re
from dataclasses import dataclass

import numpy as np

from helpers.own_data import words
from helpers.own_data.gradebook.book import Answers, Doubt, Entry
from helpers.own_data.gradebook.headings import Platform
from helpers.own_data.gradebook.marks import Marks
from helpers.own_data.gradebook.people import Grid, People
from helpers.own_data.gradebook.statistics import COULD_BE_CHANCE, UNLIKELY, Match, Statistics
from helpers.own_data.numerals import is_gap

SURE = 3
EDGE = 10  # rows at the top and the bottom, where statistics are kept
MOST_SUSPECTS = 60
JUDGED_CELLS = 20_000
MAXIMA, WEIGHTS, STATISTIC = "maxima", "weights", "summary"
ANY_ROW_WORD = words.pattern(
    "|".join(kind.pattern for kind in (words.MAXIMA_ROW, words.HIGHEST_ROW, words.WEIGHTS_ROW, words.SUMMARY_ROW))
)


@dataclass
class Rows:
    students: np.ndarray  # places in the grid
    maxima: int | None
    weights: int | None
    notes: list[str]
    others: dict[str, str]


def platform_rows(grid: Grid, people: People, platform: Platform) -> dict[int, str]:
    """The rows that a platform adds. In any language, Canvas's test student has a login of many hexadecimal digits."""
    found = np.array([bool(words.TEST_STUDENT.fullmatch(name)) for name in people.names])
    for j in [j for j in people.roles if people.roles[j] == "id"]:
        found |= grid.columns[j].each(lambda cell: cell.lower().endswith("_previewuser"))
        if platform.name == "Canvas":
            hashed = grid.columns[j].each(lambda cell: bool(re.fullmatch(r"[0-9a-fA-F]{16,}", cell)))
            found |= hashed & (hashed.sum() == 1)
    maxima = (people.ids == platform.maxima_row) | (people.names == platform.maxima_row)
    return {k: MAXIMA if maxima[k] else "a test student" for k in np.flatnonzero(found | maxima).tolist()}


def sort_rows(
    grid: Grid, people: People, columns: list[Marks], answers: Answers, platform: Platform, header_row: int
) -> Rows:
    jury, above = Jury(grid, people, columns), np.flatnonzero(grid.numbers < header_row).tolist()
    jury.points[above] = 2
    jury.kept |= platform.self_named & ((jury.points < 2) | jury.personal)
    for k in range(len(grid.numbers)) if answers.given else []:
        said = answers.keeps(jury.labels[k], people.ids[k], f"row {grid.numbers[k]}")
        if said is not None:
            jury.kept[k] = said
            jury.kinds |= {} if said else {k: "as you asked"}
    jury.leave_out(platform_rows(grid, people, platform))
    jury.leave_out({k: kind for k in jury.remarkable() if (kind := jury.declared(k))})
    jury.judge_above_header(above)
    for from_top in (True, False, True):
        jury.judge_edge(from_top)
    jury.judge_suspects()
    jury.judge_ends()
    if questions := {k: question for k, question in jury.questions.items() if k not in jury.kinds}:
        raise Doubt({jury.subject(k): f"Is {jury.where(k)} a student? {why}" for k, why in sorted(questions.items())})
    firsts = {kind: k for k, kind in sorted(jury.kinds.items(), reverse=True)}
    maxima, weights = firsts.get(MAXIMA), firsts.get(WEIGHTS)
    notes = [
        f"Took the {kind} from {jury.where(k)}." if k in (maxima, weights) else f"Left out {jury.where(k)}: {kind}."
        for k, kind in sorted(jury.kinds.items())
        if jury.labels[k] or jury.has_marks[k]
    ]
    others = {f"row {grid.numbers[k]}": f"{jury.labels[k]} ({kind})".strip() for k, kind in sorted(jury.kinds.items())}
    return Rows(jury.standing(), maxima, weights, notes, others)


class Jury:
    def __init__(self, grid: Grid, people: People, columns: list[Marks]) -> None:
        self.numbers, self.people, self.columns = grid.numbers, people, columns
        self.labels: list[str] = [name or id_ for name, id_ in zip(people.names, people.ids)]
        self.anonymous = not any(self.labels)
        details = [marks.cells for marks in columns if marks.count(Entry.WORDS) >= marks.count(Entry.MARK)]
        for k in [k for k, label in enumerate(self.labels) if not label and not self.anonymous]:
            self.labels[k] = next((cells[k] for cells in details if cells[k][:1].isalpha()), "")
        self.numeric = [marks for marks in columns if marks.count(Entry.MARK)]
        judged = self.numeric[: max(3, JUDGED_CELLS // len(self.labels))]
        self.X = np.column_stack([marks.values for marks in judged] or [np.full(len(self.labels), np.nan)])
        self.has_marks = sum((marks.entries == Entry.MARK for marks in columns), np.zeros(len(self.X), int))
        self.has_words = sum((marks.entries == Entry.WORDS for marks in self.numeric), np.zeros(len(self.X), int))
        self.phrases = [" ".join(re.sub(r"[():.%_-]", " ", label).split()) for label in self.labels]
        self.worded = np.array([bool(ANY_ROW_WORD.fullmatch(phrase)) for phrase in self.phrases])
        self.personal = np.array([bool(words.ALSO_A_NAME.fullmatch(phrase)) for phrase in self.phrases])
        coded = np.array([bool(re.search(r"[\d@]", id_)) for id_ in people.ids])
        self.has_id = (people.ids != "") & ((people.names != "") | (coded & (coded.mean() > 0.5)))
        self.points = self.label_points()
        self.kept = np.zeros(len(self.X), bool)
        self.kinds: dict[int, str] = {}
        self.questions: dict[int, str] = {}

    def label_points(self) -> np.ndarray:
        """A point for lacking the id that others have, one for a label unlike theirs, two for a word like Mean."""
        people, labels = self.people, self.labels
        shapes = np.array([shape(label) for label in labels])
        shapes = np.column_stack([shapes, people.whole_names])
        unlike = (~shapes & (shapes.mean(axis=0) > 0.6)).any(axis=1) | (np.array(labels, object) == "")
        lacks_id = ~self.has_id & (self.has_id.mean() > 0.5)
        if not people.names.any():
            lacks_id = np.zeros_like(lacks_id)  # the id is the label, and counts once
        nameless = (people.names == "") & (people.ids == "")
        points = np.maximum(unlike.astype(int) + lacks_id, 2 * nameless)
        points[:1] += 2 * any(map(words.FULL_NAME.fullmatch, labels[:1]))  # the second row of a header
        points = np.where(self.has_id, 0 if people.ids_only_count else -2, points)
        points = np.where(self.worded & ~(self.personal & self.has_id), np.maximum(points, 2), points)
        return points * (not self.anonymous)

    def where(self, k: int) -> str:
        return f"'{self.labels[k]}' (row {self.numbers[k]})" if self.labels[k] else f"row {self.numbers[k]}"

    def subject(self, k: int) -> str:
        return self.labels[k] if self.labels.count(self.labels[k]) == 1 and self.labels[k] else f"row {self.numbers[k]}"

    def standing(self) -> np.ndarray:
        return np.delete(np.arange(len(self.X)), list(self.kinds))

    def leave_out(self, kinds: dict[int, str]) -> None:
        self.kinds |= {k: kind for k, kind in kinds.items() if not self.kept[k] and k not in self.kinds}

    def knows_maxima(self) -> bool:
        return MAXIMA in self.kinds.values() or any(marks.heading.top >= 0 for marks in self.numeric)

    def remarkable(self) -> list[int]:
        return np.flatnonzero((self.points > 0) | (self.has_marks == 0)).tolist()

    def declared(self, k: int) -> str:
        """What a row plainly says that it is."""
        phrase, points = self.phrases[k], self.points[k]
        amounts = sum(marks.cells[k] in marks.amounts for marks in self.numeric)
        if self.has_id[k] and not self.people.ids_only_count:
            return ""
        if words.WEIGHTS_ROW.fullmatch(phrase):
            return WEIGHTS
        if words.MAXIMA_ROW.fullmatch(phrase):
            return MAXIMA
        if not self.has_marks[k] and 2 * amounts > len(self.numeric):
            others = Statistics(np.delete(self.X, [k], axis=0)[self.points[np.arange(len(self.X)) != k] < 2])
            row = np.array([marks.amount(k) for marks in self.numeric[: self.X.shape[1]]])
            slashed = all(marks.cells[k].startswith("/") for marks in self.numeric if marks.cells[k])
            if slashed or others.as_maxima(row):
                return MAXIMA
        if words.SUMMARY_ROW.fullmatch(phrase) and not (self.personal[k] or words.HIGHEST_ROW.fullmatch(phrase)):
            return STATISTIC if self.has_marks[k] else "no marks"
        above_the_marks = not self.has_marks[:k].any() and self.has_words[k] == len(self.numeric) > 1
        remark = ":" in self.labels[k] or len(phrase.split()) > 5 or self.labels[k].startswith("#")
        odd = points > 0 or self.anonymous or self.repeats_header(k)
        is_text = points > 1 or remark or (is_gap(phrase) and not self.anonymous) or (self.has_words[k] and odd)
        return "no marks" if not self.has_marks[k] and (is_text or (above_the_marks and self.all_differ(k))) else ""

    def repeats_header(self, k: int) -> bool:
        return all(marks.cells[k] == marks.heading.column for marks in self.numeric)

    def all_differ(self, k: int) -> bool:
        """Dates and topics differ from exam to exam, as a student's excuses seldom do."""
        cells = [marks.cells[k] for marks in self.numeric]
        return len(set(cells)) == len(cells) and all(re.search(r"\d", cell) for cell in cells)

    def match(self, k: int, rest: Statistics, claimed: set[str], leading: bool) -> Match | None:
        """What the numbers make of a row. Only one ahead of the marks, or with an odd label, gives weights."""
        row, phrase = self.X[k], self.phrases[k]
        statistic = rest.match(row, claimed)
        may_be_maxima = not self.knows_maxima() and MAXIMA not in claimed and not words.SUMMARY_ROW.fullmatch(phrase)
        maxima = rest.as_maxima(row) if may_be_maxima else None
        if words.HIGHEST_ROW.fullmatch(phrase) and not self.personal[k] and not statistic:
            return Match(MAXIMA if may_be_maxima else STATISTIC, UNLIKELY)
        is_round = (row[np.isfinite(row)] % 5 == 0).all()
        if (self.points[k] > 0 or leading) and (weights := self.as_weights(k, rest, bool(maxima))):
            return weights
        if maxima and (not statistic or (is_round and (leading or not self.has_statistics() and not claimed))):
            return maxima
        return statistic

    def has_statistics(self) -> bool:
        return any(self.has_marks[k] and kind not in (MAXIMA, WEIGHTS) for k, kind in self.kinds.items())

    def as_weights(self, k: int, rest: Statistics, could_be_maxima: bool) -> Match | None:
        own = [marks for marks in self.numeric if marks.entries[k] == Entry.MARK]
        values = np.array([marks.values[k] for marks in own])
        if len(own) < 2 or (values < 0).any() or WEIGHTS in self.kinds.values():
            return None
        signed = all(m.cells[k].endswith("%") and 2 * len(m.out_of) < len(m.cells.texts) for m in own)
        adds_up = np.isclose(values.sum(), [1, 100], rtol=0.011).any()
        adds_up |= values.max() in (1, 100) and np.isclose(values.sum(), 2 * values.max(), rtol=0.011)  # and a total
        if adds_up and (signed or (self.points[k] > 0 and not could_be_maxima)):
            return Match(WEIGHTS, SURE if signed else UNLIKELY if self.points[k] > 1 or values.max() < 1 else 1)
        tiny = (values > 0).all() and (self.X[k] < rest.lowest / 2).sum() == np.isfinite(self.X[k]).sum()
        leading = not self.has_marks[self.standing()[self.standing() < k]].any()
        return Match("weights of some kind", 0) if tiny and leading and self.points[k] > 0 else None

    def decide(self, k: int, match: Match, more: int = 0) -> None:
        """Leave a row out, ask about it, or let it be a student."""
        points = self.points[k] + match.strength + more
        if self.could_be_a_student(k, match):
            points = SURE - 1 if self.personal[k] and match.kind == MAXIMA else min(points, SURE - 1)
        if points >= SURE and match.strength:
            self.leave_out({k: match.kind})
        elif (points >= SURE - 1 or not match.strength) and not self.kept[k]:
            label = "Out of" if match.kind == MAXIMA else "Weight" if match.kind.startswith(WEIGHTS) else ""
            ending = f". If so, label it '{label}'." if label else " of the class."
            self.questions[k] = f"Its numbers could be the {match.kind}{ending}"

    def could_be_a_student(self, k: int, match: Match) -> bool:
        """One column matches something by chance all too often, and a Max who matches the mean is no maximum."""
        is_lone_number = len(self.numeric) == 1 and match.strength == COULD_BE_CHANCE
        if not self.personal[k]:
            return is_lone_number and self.points[k] < 2
        if is_lone_number and self.worded.sum() == 1:
            return True
        if match.kind == MAXIMA:
            return not self.is_round_and_above(k)
        named = ["highest mark"] + ["lowest mark"] * (not words.HIGHEST_ROW.fullmatch(self.phrases[k]))
        return match.strength == COULD_BE_CHANCE and match.kind not in named

    def is_round_and_above(self, k: int) -> bool:
        others = self.X[[row for row in self.standing() if row != k]]
        return bool((self.X[k][np.isfinite(self.X[k])] % 5 == 0).all() and not (others > self.X[k]).any())

    def judge_above_header(self, above: list[int]) -> None:
        """These are no students, but may hold the maxima or the weights."""
        rest = Statistics(self.X[[k for k in self.standing() if self.points[k] < 2]])
        for k in [k for k in above if k not in self.kinds]:
            match = self.match(k, rest, set(self.kinds.values()), leading=True)
            self.leave_out({k: match.kind if match and match.strength else "above the header"})

    def judge_ends(self) -> None:
        """Maxima and weights stand first or last, under any label. Ask about a row there that is unlike the marks."""
        marked = [k for k in self.standing().tolist() if self.has_marks[k]]
        for end in marked[:1] + marked[1:][-1:]:
            if self.points[end] >= 0 and end not in self.questions:
                kind = Statistics(self.X[[k for k in marked if k != end]]).set_apart(self.X[end])
                if kind and not (self.knows_maxima() if kind == MAXIMA else WEIGHTS in self.kinds.values()):
                    self.decide(end, Match(kind, 0))

    def judge_edge(self, from_top: bool) -> None:
        """Find the longest run of rows at one edge that are each a different statistic of the rest."""
        marked = [k for k in self.standing().tolist() if self.has_marks[k]]
        edge = (marked if from_top else marked[::-1])[: min(EDGE, len(marked) - 1)]
        edge = edge[: next((n for n, k in enumerate(edge) if self.kept[k] or self.points[k] < 0), None)]
        for size in range(len(edge), 0, -1):
            rest = np.array(marked[size:] if from_top else marked[:-size])
            plain = (self.points[rest] < 1) | self.kept[rest]
            likely = plain | (self.points[rest] < 2) | self.personal[rest]  # an odd label may yet be a student's
            for core in [rest[likely]] if (plain == likely).all() else [rest[likely], rest[plain]]:
                if len(core) and (matches := self.match_all(edge[:size], Statistics(self.X[core]), from_top)):
                    company = size > 1 and any(self.points[k] + matches[k].strength > 1 for k in matches)
                    for k, match in matches.items():
                        beside = company if from_top else (company or self.has_statistics()) and match.kind != MAXIMA
                        self.decide(k, match, more=beside and self.points[k] < 2)
                    return

    def match_all(self, run: list[int], rest: Statistics, leading: bool) -> dict[int, Match]:
        matches: dict[int, Match] = {}
        claimed = set(self.kinds.values())
        for k in run:
            if not (match := self.match(k, rest, claimed | {match.kind for match in matches.values()}, leading)):
                return {}
            matches[k] = match
        return matches

    def judge_suspects(self) -> None:
        """Rows with odd labels or decimals anywhere: statistics of the whole class, or of the group just above them."""
        standing = self.standing()
        finer = (self.X[standing] % 0.5 > 0).any(axis=1)  # as a mean is, among whole marks
        odd = (self.points[standing] > 0) | (finer & (finer.mean() < 0.25) & (self.points[standing] == 0))
        suspects = standing[odd & (self.has_marks[standing] > 0) & ~self.kept[standing]]
        plain = np.setdiff1d(standing, suspects)
        whole = Statistics(self.X[plain])
        breaks = np.array([-1, *self.kinds, *suspects])
        for k in sorted(suspects.tolist(), key=lambda k: -self.points[k])[:MOST_SUSPECTS]:
            above = plain[plain < k]
            group = above[above > breaks[breaks < above.max(initial=0)].max()]
            at_edge = not len(above) or len(above) == len(plain)
            match = whole.match(self.X[k], set())
            if not match and len(group) > 1:
                match = Statistics(self.X[group]).match(self.X[k], set())
            if k in self.questions or (self.personal[k] and not at_edge):
                continue
            if match:
                self.decide(k, match, more=-int(self.points[k] < 2 and match.strength == COULD_BE_CHANCE))
            elif self.points[k] > 1 and not (self.personal[k] or self.has_id[k]):
                lack = "no name or id" if not self.labels[k] else "a label unlike the others"
                self.questions[k] = f"It has marks, but {lack}."


def shape(label: str) -> tuple[bool, ...]:
    """What the labels of a class tend to share."""
    parts = label.split() or [" "]
    return len(parts) > 1, not parts[-1][0].islower(), any(map(str.isdigit, label)), "@" in label
