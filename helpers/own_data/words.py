"""What headings and labels suggest. The numbers decide where they can: these only tip a close case or raise a question.

A file in other words gets the same result, or a question. So a misread file is never mended by adding a word here.
"""

import re


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


# Whole headings, with spaces for underscores.
FIRST_NAME = pattern(r"(first|given) ?names?|forename|vorname|prénom|nombre|nome")
LAST_NAME = pattern(r"(last|family) ?name|surname|nachname|nom( de famille)?|apellidos?(\(s\))?|cognome|sobrenome")
FULL_NAME = pattern(
    r"((student|pupil|full) ?)?names?|students?|pupils?|learner|candidate|élève|étudiant|schüler|alumno"
)
WHO = pattern(rf"(\w+ ?){{0,2}}name|(\w+[ _]|(?-i:[A-Z]\w+(?=I)))?id|{FULL_NAME.pattern}|{LAST_NAME.pattern}")
NUMBER = r"no\.?|nr\.?|num(ber)?|n°|#"
IDS = [  # the most useful first
    pattern(r"sis user id|orgdefinedid|sid|id[ -]?n\w+|matrikel.*|matric(ulation|ule|ola)?\b.*|num.ro d.*id\w*"),
    pattern(rf"(student|pupil|candidate|roll|reg\w*|exam|admission|enrol\w*|index)\.? ?(id|code|{NUMBER})"),
    pattern(rf"(.* )?u?id ?({NUMBER})?|user ?(name|id)|login|roll"),
    pattern(r"e-?mail([ -]?ad\w+)?|.* e-?mail"),
]
ROW_NUMBER = pattern(rf"((s|sr|sl|serial)[. ]+)?({NUMBER})|s/n|index|column 1|unnamed: 0")
MARKS = r"points?|pts|marks?|scores?|grades?|punkte|puntos|notes?|nota"
SUM = r"totals?|totale|totaal|gesamt\w*|summe|somme|suma|sum"
AVERAGE = r"averages?|ave?g?|means?|median|moyenne|promedio|durchschnitt|mittelwert|gemiddelde"
TOTAL = pattern(
    rf"(.* )?({SUM}|{AVERAGE}|overall|weighted|gpa)( ({MARKS}|earned|of .*))*\W*"
    rf"|((final|course|current|letter) )?({MARKS}|result|percent(age)?|pct)( correct)?\W*|%"
)
RANK = pattern(r"(.* )?(rank|position|place)( in .*)?")
MAXIMUM = pattern(rf"max(imum)?\.?( ({MARKS}))?|out of|({MARKS}) possible")
DETAIL = pattern(
    r"(section|class|group|team|tutor|teacher|year|form|set|room|seat|period|term|semester|cohort)( (no|number))?"
    r"|age|sex|gender|institution|department|availability|phone\b.*|notes|.*(comment|remark|feedback)s?( \d+)?"
    r"|attendance|absences|.*\b(date|timestamp|dob)|(.* )?time|last (access|download).*|submitted.*"
)

# Found anywhere in a heading.
EXAM = pattern(r"exam(?!ple)|test|quiz|midterm|\bfinal\b|essay|homework|assignment|project|\blab\b|\boral\b|paper")
NOT_A_MARK = pattern(r"attend|absen|target|predict|expected|baseline|previous|prior|\blate|penalt|\bdays\b|\bhours\b")
BONUS = pattern(r"bonus|extra[ -]credit")
QUESTION = pattern(
    r"^(q|qu|qn|question|problem|exercise|task|part|frage|aufgabe|pregunta|exercice|vraag|domanda)\.? ?\d"
    r"|^\d+(\.\d+|[a-z])?($|[:.)])"
)

# Whole row labels, without their punctuation.
MAXIMA_ROW = pattern(
    rf".*\b(possible|out of)\b.*|((total|{MARKS}) )*available( ({MARKS}))?|(full|perfect) ?({MARKS})|points|barème"
)
HIGHEST_ROW = pattern(rf"max(imum|imal)? ?({MARKS})?|total ({MARKS})")  # the maxima, or the best that anyone scored
WEIGHTS_ROW = pattern(r"weight(s|ing|age)?|coef\w*|gewicht\w*|pond[eé]ra\w*|peso")
SUMMARY_ROW = pattern(
    rf"(.* )?({SUM}|averages?|avg|median|moyenne|promedio|durchschnitt|mittelwert)( .*)?"
    rf"|(class |exam |test |overall |group )?({AVERAGE}|mode|count|min(imum)?|high(est)?|low(est)?|top|best|range"
    rf"|variance|std? ?dev\w*|std|sd|standard deviation|(due )?date|topic|category|pass)( ({MARKS}|rate))?"
)
ALSO_A_NAME = pattern(r"max|min|high|low|top|best|ave?")
TEST_STUDENT = pattern(r"test student|student,? test|.*_previewuser")

# Whole cells.
EXCUSED = pattern(r"ex|exc|excused|exempt(ed)?")
NOT_ASSIGNED = pattern(r"n/a|not assigned|unassigned")
BLANK = pattern(
    r"[-–—.]*|#n/a|na|nan|null|none|abs\.?|absent|missing|ungraded|not (yet )?graded"
    r"|(needs (grading|marking)|in progress)( ?\(.*\))?"
)
NO_MARK = pattern(f"{EXCUSED.pattern}|{NOT_ASSIGNED.pattern}|{BLANK.pattern}")
MONTH = pattern(
    r"\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|oct(ober)?|sept?|(sept|nov|dec)(ember)?)\b"
)
TIME = pattern(rf"min(s|ut\w*)?|{MONTH.pattern}")  # after a number
