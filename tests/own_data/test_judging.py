"""Which columns are exams and which rows are students, judged by the numbers. The words are chosen to be no help."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers import grade
from helpers.own_data.gradebook.book import Doubt
from tests.own_data.samples import as_csv, invented, read_book

TOPS = np.array([20, 50, 100])
HEADER = ["Nimi", "Koe", "Essee", "Tentti"]
seeds = pytest.mark.parametrize("seed", range(4))


def sheet(seed, above=(), below=(), **more):
    """`above` and `below` are further rows, and `more` further columns, each computed from the marks."""
    names, X = invented(seed)
    rows = [[name, *marks] for name, marks in zip(names, np.column_stack([X, *(of(X) for of in more.values())]))]
    return as_csv([[*HEADER, *more], *(of(X) for of in above), *rows, *(of(X) for of in below)]), X


TOTALS = {
    "sum": lambda X: X.sum(axis=1),
    "sum of some": lambda X: X[:, 1:].sum(axis=1),
    "mean": lambda X: X.mean(axis=1).round(1),
    "mean percentage": lambda X: (100 * X / TOPS).mean(axis=1).round(2),
    "weighted": lambda X: (X / TOPS @ [15, 25, 60]).round(1),
}


@seeds
@pytest.mark.parametrize("formula", TOTALS)
def test_a_total_is_known_whatever_it_is_called(seed, formula):
    text, X = sheet(seed, Tulos=TOTALS[formula])
    assert_array_equal(read_book(text).marks, X)


@pytest.mark.parametrize(("formula", "verdict"), [("mean percentage", "agrees with"), ("weighted", "differs from")])
def test_the_grade_is_compared_with_the_files_own_total(formula, verdict):
    notes = grade(read_book(sheet(0, Tulos=TOTALS[formula])[0]), TOPS).notes
    assert f"{verdict} the file's own total, 'Tulos'" in " ".join(notes)


@pytest.mark.parametrize("exam", ["Rank", "Total derivatives", "Mean values"])
def test_an_exam_is_one_whatever_it_is_called(exam):
    names, X = invented(1, tops=(100,) * 4)
    assert exam in read_book(as_csv([[*HEADER, exam], *([name, *row] for name, row in zip(names, X))])).marks


@seeds
def test_rows_of_statistics_are_no_students(seed):
    below = [lambda X: ["Ylin", *X.max(axis=0)], lambda X: ["Alin", *X.min(axis=0)], lambda X: ["Ka", *X.mean(axis=0)]]
    text, X = sheet(seed, below=below)
    assert_array_equal(read_book(text).marks, X)


@pytest.mark.parametrize("form", ["{}", "/{}", "{} pts", "({})"])
def test_a_row_of_maxima(form):
    text, X = sheet(0, above=[lambda _: ["", *map(form.format, TOPS)]])
    assert_allclose(grade(read_book(text)).table["grade"], (100 * X / TOPS).mean(axis=1), atol=0.00501)


def test_a_row_of_weights_is_obeyed():
    text, X = sheet(0, above=[lambda _: ["Out of", *TOPS], lambda _: ["Paino", "10%", "30%", "60%"]])
    assert_allclose(grade(read_book(text)).table["grade"], X / TOPS @ [10, 30, 60], atol=0.00501)


@pytest.mark.parametrize("students", [4, 9, 30])
@pytest.mark.parametrize("tops", [(100, 100), (10, 10, 10, 10), (20, 50, 100), (25,) * 8])
def test_a_clean_class_is_never_misread_and_seldom_doubted(students, tops):
    doubts = 0
    for seed in range(15):
        names, X = invented(seed, students, tops)
        header = ["Name", "Algebra", "Optics", "Essay", "Waves", "Heat", "Logic", "Sets", "Maps"][: len(tops) + 1]
        try:
            assert_array_equal(read_book(as_csv([header, *([name, *row] for name, row in zip(names, X))])).marks, X)
        except Doubt:
            doubts += 1
    assert doubts <= 1


def test_a_doubtful_column_is_asked_about_and_can_be_settled_either_way():
    text, X = sheet(0, Attendance=lambda X: (X[:, 2] * 7) % 31 + 65)
    text = text.replace("Attendance", "Attendance %")
    with pytest.raises(Doubt, match="Is 'Attendance %' an exam.*ignore=.*keep="):
        read_book(text)
    assert_array_equal(read_book(text, ignore=["attendance %"]).marks, X)
    assert "Attendance %" in read_book(text, keep=["Attendance %"]).marks
    with pytest.raises(ValueError, match="no column or row 'Atendance'"):
        read_book(text, ignore=["Atendance"])


@pytest.mark.parametrize(
    ("heading", "cells"), [("Läsnä %", lambda X: 99 - X[:, 0] % 9), ("Ryhmä", lambda X: X[:, 0] % 3)]
)
def test_a_column_unlike_the_exams_is_asked_about_in_any_language(heading, cells):
    with pytest.raises(Doubt, match=heading):
        read_book(sheet(0, **{heading: cells})[0])


def test_a_part_of_a_total_is_no_copy_of_it():
    text = "Nimi,A,B,C,D,Tulos\nIda,5,3,3,5,16\nTom,7,6,6,7,26\nUma,7,6,5,5,23\nVi,4,2,5,4,15\nKai,10,8,10,9,37\n```"
    assert read_book(text).marks.shape == (5, 4)


def test_a_repeated_id_stops_the_reading():
    text = "Name,ID,A,B\nIda,s41,4,5\nTom,s42,6,9\nIda,s41,4,7\n"
    with pytest.raises(ValueError, match="'s41' is in both row 2 and row 4"):
        read_book(text)
    assert read_book(text, ignore=["row 2"]).marks.loc["Ida"].tolist() == [4, 7]


def test_a_row_lost_to_a_stray_quote_stops_the_reading():
    with pytest.raises(ValueError, match="stray quotation mark in row 3"):
        read_book('Name,A,B\nIda,4,5\n"Tom,6,9\nUma",4,7\nVi,2,3\n')


@pytest.mark.parametrize("header", [["student", "passed"], ["Name", "Quiz"], ["Name", "Quiz", "Essay", "Final"]])
def test_a_student_with_an_odd_name_is_never_lost(header):
    """A hand-made sheet may get a question. The course's own list of what each student passed gets none."""
    rng = np.random.default_rng(0)
    labels = [*invented(0, students=20)[0], "Max", "Noor", "ida oak", "answers (3)", "s4471", "Jo van Elm"]
    for size in rng.choice([3, 5, 12], 80):
        rows = [[name, *rng.integers(0, 21, len(header) - 1)] for name in rng.choice(labels, size, replace=False)]
        try:
            assert list(read_book(as_csv([header, *rows])).marks.index) == [row[0] for row in rows]
        except Doubt:
            assert header[0] == "Name"


PAPERS = {
    "otter": "file,q1,q2,total_points_earned,percent_correct\npoints-per-question,2,8,10,1.0\n"
    "a1.ipynb,2,4,6,0.6\nb2.ipynb,0,7,7,0.7\n",
    "gradescope": "Name,SID,Total Score,Max Points,Submission ID,1: Sums (2.0 pts),2: Proof (8.0 pts)\n"
    "Ida Ash,01,6,10,71234,2,4\nTom Oak,02,7,10,71299,0,7\n",
    "moodle quiz": "Surname,First name,Grade/10.00,Q. 1 /2.00,Q. 2 /8.00\n"
    "Ash,Ida,6.00,2.00,4.00\nOak,Tom,7.00,-,7.00\n",
}


@pytest.mark.parametrize("layout", PAPERS)
def test_the_questions_of_one_paper_add_up_as_points(layout):
    assert grade(read_book(PAPERS[layout])).table["grade"].tolist() == [60, 70]


def test_a_row_for_each_student_and_exam():
    text = "assignment,student_id,score,max_score\nps1,ia1,8,10\nps1,to2,5,10\nps2,ia1,10,20\nps2,to2,20,20\n"
    assert grade(read_book(text)).table["grade"].to_dict() == {"ia1": 65, "to2": 75}


def test_nothing_before_the_view_needs_pandas(tmp_path):
    (tmp_path / "a.csv").write_text(sheet(0)[0], encoding="utf-8")
    code = (
        "import sys; sys.modules.update(pandas=None, matplotlib=None, bs4=None); import helpers; "
        "print(helpers.grade(helpers.read_gradebook(sys.argv[1]), [20, 50, 100]).headline())"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path / "a.csv"], text=True).startswith(
        "10 students"
    )


@pytest.mark.parametrize("last", [False, True])
@pytest.mark.parametrize(("row", "kind"), [([90, 95, 90], "maxima"), ([20, 30, 50], "weights")])
def test_an_end_row_whose_label_looks_like_a_name_is_still_doubted(row, kind, last):
    marks = [[90, 71, 83], [62, 95, 57], [74, 68, 90], [48, 53, 46], [81, 77, 69], [59, 64, 72]]
    rows = [[name, *own] for name, own in zip(["王伟", "李芳", "张娜", "刘敏", "陈静", "杨丽"], marks)]
    rows.insert(len(rows) * last, ["满分", *row])
    with pytest.raises(Doubt, match=f"满分.*could be the {kind}"):
        read_book(as_csv([["姓名", "语文", "数学", "英语"], *rows]))


def test_a_small_class_shows_a_mean_and_an_age():
    with pytest.raises(Doubt, match="Schnitt"):
        read_book(
            "Name,Diktat,Aufsatz,Referat,Probe,Schnitt\nAna,62,82,78,69,73\nBen,85,83,83,80,83\nEva,79,67,72,70,72"
        )
    with pytest.raises(Doubt, match="17 for everyone"):
        read_book("Naam,Leeftijd,Dictee,Opstel\nAna,17,69,59\nBen,17,52,65\nEva,17,61,70")


def test_one_maximum_for_all_is_doubted_where_a_column_is_far_below_it():
    book = read_book("Name,Diktat,Aufsatz,Zusatz\nAna,62,82,4\nBen,85,83,0\nEva,79,67,5")
    with pytest.raises(ValueError, match="'Zusatz' is over a tenth"):
        grade(book, 100)
    assert grade(book, [100, 100, 0]).table.loc["Ana", "grade"] == 74
