"""Weights and maxima, wherever a teacher writes them. The class is invented."""

import pytest

from helpers import grade
from helpers.own_data.gradebook.book import Doubt
from tests.own_data.samples import read_book

MARKS = "Ida,18,18,10\nTom,11,12,17\nUma,14,13,13\nVi,12,16,14\nNoor,9,11,12\n"
MEAN, WEIGHTED = 15.33, 13.2  # Ida's; the weights are 1, 1 and 3


def ida(top, marks=MARKS, scheme=None, **reading):
    return grade(read_book(f"{top}\n{marks}", **reading), scheme=scheme).table["grade"]["Ida"]


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        ("Name,Essay (20%),Lab (20%),Exam (60%)", WEIGHTED),
        ("Name,Essay (10%),Lab (10%),Exam (30%)", WEIGHTED),
        ("Name,Essay 10%,Lab 10%,Exam 30%,Final 50%", WEIGHTED),
        ("Name,DS1 (coef 1),DS2 (coef 1),DS3 (coef. 3)", WEIGHTED),
        ("Name,Essay [x1],Lab [x1],Exam [x3]", WEIGHTED),
        ("Name,Essay (0.2),Lab (0.2),Exam (0.6)", WEIGHTED),
        ("Name,Essay /20 (20%),Lab (20%) /20,Exam (20 marks; 60%)", 5 * WEIGHTED),
        ("Weight,20%,20%,60%\nName,Essay,Lab,Exam", WEIGHTED),
        ("Out of,20,20,20\n,20%,20%,60%\nName,Essay,Lab,Exam", 5 * WEIGHTED),
        (",Essay,Lab,Exam\nName,20,20,20", 76.67),
        ("Week,3,7,11\nName,Essay,Lab,Exam", MEAN),
        ("Name,Quiz 1 %,Quiz 2 %,Quiz 3 %", MEAN),
        ("Name,Essay (100%),Lab (100%),Exam", MEAN),
    ],
)
def test_they_are_obeyed(top, expected):
    assert ida(top) == pytest.approx(expected)


def test_the_others_keep_theirs_when_one_exam_is_left_out():
    assert ida("Name,Essay 25%,Lab 25%,Exam 50%", ignore=["Lab 25%"]) == 12.67


@pytest.mark.parametrize("top", ["Name,Essay,Lab,Exam (60%)", ",Coursework (40%),,Exam (60%)\nName,Essay,Lab,Exam"])
def test_weights_for_only_some_exams_need_a_scheme(top):
    with pytest.raises(ValueError, match="states weights, but none for 'Essay', 'Lab'"):
        ida(top)
    categories = {"Coursework": {"weight": 40, "exams": ["Essay", "Lab"]}, "Exam": {"weight": 60}}
    assert ida(top, scheme={"categories": categories}) == WEIGHTED


@pytest.mark.parametrize(("row", "kind"), [("Sobre,20,20,20", "maxima"), ("Painot,1,1,2", "weights")])
def test_a_first_row_that_stands_apart_is_asked_about_whatever_it_is_called(row, kind):
    with pytest.raises(Doubt, match=f"could be the {kind}"):
        ida(f"Name,Essay,Lab,Exam\n{row}")


def test_the_mean_of_a_group_is_no_student():
    book = read_book(f"Name,Essay,Lab,Exam\n{MARKS}Ø A,12.8,14,13.2\nKai,7,8,19\nPia,17,11,12\nSven,13,15,9\n")
    assert len(book.marks) == 8 and "Ø A" not in book.marks.index


def test_a_percentage_beside_each_mark_is_not_counted_and_the_mark_is():
    rows = [line.split(",") for line in MARKS.split()]
    marks = "".join(name + "".join(f",{mark},{5 * int(mark)}" for mark in own) + "\n" for name, *own in rows)
    assert ida("Name,Koe /20,%,Essee /20,%,Tentti /20,%", marks) == 76.67


def test_fractions_are_not_taken_for_points():
    with pytest.raises(ValueError, match="'Lab' look like fractions"):
        ida("Name,Essay /20,Lab /20", "Ida,12,0.7\nTom,15,0.85\n")


@pytest.mark.parametrize(
    "scheme",
    [
        {"letters": {"A": 0.9, "B": 0.8}},
        {"categories": {"E": {"weight": 30}, "Lab": {"weight": 0.7}}},
    ],
)
def test_a_scheme_in_the_wrong_unit_is_refused(scheme):
    with pytest.raises(ValueError, match="in percent"):
        ida("Name,Essay /20,Lab /20,Exam /20", scheme=scheme)


@pytest.mark.parametrize("form", ["{} (20 punti)", "{} [20 баллов]", "{} (20 Pkt.)", "{}（20分）"])
def test_a_maximum_may_have_its_unit_in_any_language(form):
    assert ida(",".join(["Name", *map(form.format, ["Tema", "Orale", "Prova"])])) == 76.67


@pytest.mark.parametrize("bracket", ["30 min", "25 March", "900 words", "10 credits"])
def test_other_numbers_in_brackets_are_no_maxima(bracket):
    assert read_book(f"Name,Essay ({bracket}),Lab ({bracket}),Exam ({bracket})\n{MARKS}").max_points.isna().all()


@pytest.mark.parametrize("form", ["{}（{}%）", "{} (%{})"])
def test_weights_as_other_keyboards_type_them(form):
    def header(form):
        return ",".join(["Name", *map(form.format, ["Essay", "Lab", "Exam"], [10, 30, 60])])

    assert ida(header(form)) == ida(header("{} ({}%)")) != ida("Name,Essay,Lab,Exam")
