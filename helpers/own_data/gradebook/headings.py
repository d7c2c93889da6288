"""What a column's heading states. Platforms are known by their punctuation, which translation leaves alone."""

import math
import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from helpers.own_data import words
from helpers.own_data.numerals import Notation

AMOUNT = r"\d+(?:[.,]\d+)*"
UNIT = r"(?:pts?|points?|marks?|punkte|p)\.?"
OUT_OF = words.pattern(
    rf"(?P<name>.*?[^\s(\[]) ?(?:(?<![\d/])/|(?<=\d )/|[(\[] ?/|[(\[]?\bout of|[(\[](?:max\w*|total)\.?:?"
    rf"|[(\[](?={AMOUNT} ?{UNIT}[)\]])) ?(?P<top>{AMOUNT}) ?(?:{UNIT})?[)\]]?"
)
DATED = words.pattern(rf".*(\bw|{words.MONTH.pattern})/ ?\d+")  # "Test Sep/24" and "Lab w/ 2" state no maximum
IN_PERCENT = words.pattern(r".*[(\[](%|percent(age)?)[)\]]|.+ %")
SHARE = (  # 40%, %40, weight 2, ×2, 0.4
    rf"(?:(?:{words.WEIGHTS_ROW.pattern})\.? ?[:=]? ?|[x×%] ?|(?=0[.,]\d|{AMOUNT} ?%))(?P<weight>{AMOUNT}) ?%?"
)
SET_APART = words.pattern(rf"(?:(?<=[(\[])|[;,|] ){SHARE}(?:(?=[)\]])|[;,|] )")  # in brackets, maybe with a maximum
TRAILING = re.compile(rf"(?<![\d.,])(?P<weight>{AMOUNT}) ?%[)\]]?$")  # "Essay 40%", but also "Quiz 1 %"
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
MOODLE_DISPLAY = "real|echt|percentage|punkte|prozent|brut|pourcentage|porcentaje|reale|percentuale|porcentagem"


class Platform(NamedTuple):
    name: str
    sign: str  # found among the headings and the first rows, written one cell to a line
    item: str = "(?!)"  # the whole heading of a graded item; its groups are its `name`, and maybe its `top`
    computed: str = "(?!)"  # found in the headings of totals
    others: Literal["judge", "ask", "leave"] = "judge"  # what to do with any other column of numbers
    one_paper: bool = False
    maxima_row: str | None = None  # its label
    self_named: bool = False  # students typed their own names, so an odd one is no sign of anything


PLATFORMS = [
    Platform("Canvas", r"^sis (user|login) id$|^\(read only\)$|\Astudent\nid\nsection$", r"(?P<name>.+) \(\d+\)",
             r"(current|final|override) (score|points|grade)$", "ask"),
    Platform("Blackboard", r"\[[^\]:]+: [^\]]*\d[^\]]*\] ?\|\d+$|\[total pts:",
             rf"(?P<name>.+?) ?\[[^\]:]+: (?P<top>{AMOUNT}).*", r"\[[^\]:]+: [^\d\]]+\d|^(weighted )?total \[", "ask"),
    Platform("Brightspace", r"points grade( <|$)|^end-of-line indicator$|<\w+ \w+:\d",
             rf"(?P<name>.+?)(?: points grade(?= <|$)|(?= <\w+ \w+:\d))(?: <\w+(?: \w+:(?P<top>{AMOUNT}))?.*>)?",
             r"(numerator|denominator|weighted grade|scheme symbol)( <|$)", "ask"),
    Platform("Gradescope", r" - max points$", computed=r" - submission time$|lateness"),
    Platform("Gradescope assignment", r"^submission id$",
             rf"(?P<name>\d[\d.]*: ?.*?) ?\((?P<top>{AMOUNT}) pts?\)", r"^total score$", "leave", one_paper=True),
    Platform("Otter", r"^points-per-question$|^total_points_earned$",
             computed=r"^total_points_earned$|^percent_correct$", one_paper=True, maxima_row="points-per-question"),
    Platform("Moodle", rf": .+ \(({MOODLE_DISPLAY})\)$|^last downloaded from|(?s:: .*)^1\d{{9}}$",
             r"[^:]+: (?P<name>.+)", rf"^[^:]*({words.SUM})\b[^:]*$"),
    Platform("Google Classroom", r"(?s)^email address$.*^date$.*^points$"),
    Platform("matrix-course collect", r"\Astudent\npassed$", self_named=True),
    Platform("plain sheet", ""),
]  # fmt: skip


@dataclass(frozen=True)
class Heading:
    column: str
    name: str  # without the platform's additions and the maximum
    top: float = math.nan
    weight: float = math.nan
    is_weight_plain: bool = False  # whether it could be nothing else
    is_item: bool = False  # the platform says that it is graded
    is_computed: bool = False  # the platform says that it is a total

    @property
    def words(self) -> str:
        return self.name.replace("_", " ")


def find_platform(columns: list[str], first_cells: list[str]) -> Platform:
    clues = "\n".join([*columns, *first_cells])
    return next(
        platform
        for platform in PLATFORMS
        if re.search(platform.sign, clues, re.IGNORECASE | re.MULTILINE)
        and (platform.others == "judge" or any(re.fullmatch(platform.item, c, re.IGNORECASE) for c in columns))
    )


def parse_heading(column: str, platform: Platform, notation: Notation) -> Heading:
    shown = re.sub(rf"(?i) \(({MOODLE_DISPLAY})\)( \(\d+\))?$", "", column) if platform.name == "Moodle" else column
    item = re.fullmatch(platform.item, shown, re.IGNORECASE)
    text = narrow(shown)
    weighted = (plain := SET_APART.search(text)) or TRAILING.search(text)
    rest = re.sub(r" ?[(\[][)\]]", "", text.replace(weighted[0], "")).strip() if weighted else text
    parts = item or (None if DATED.fullmatch(rest) else OUT_OF.fullmatch(rest))
    stated = parts and parts.groupdict().get("top")
    return Heading(
        column,
        parts["name"] if parts else shown,
        notation.read([stated])[0] if stated else 100 if IN_PERCENT.fullmatch(narrow(column)) else math.nan,
        Notation(".").number(weighted["weight"].replace(",", ".")) if weighted else math.nan,
        is_weight_plain=bool(plain),
        is_item=bool(item),
        is_computed=bool(re.search(platform.computed, shown, re.IGNORECASE)),
    )


def narrow(heading: str) -> str:
    """With ASCII for the full-width brackets, signs and digits that East Asian keyboards type."""
    return heading.translate(FULL_WIDTH)


def stem(name: str) -> str:
    """What "Quiz 1" and "Quiz 2" have in common. Empty for a name with no number."""
    return re.sub(r"\d.*", "#", name.casefold()) if re.search(r"\d", name) and not name.startswith("column ") else ""
