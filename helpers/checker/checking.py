"""Running a reader's function on several inputs, and naming what went wrong."""

import copy
import dis
import inspect
import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from helpers.checker.comparing import is_definite, remark, same
from helpers.host.protocol import State
from helpers.host.running import advice, contained, located, mentioned, warned

Function = Callable[..., Any]
Case = tuple[Any, ...]

LONGEST_RETRIED = 3000
DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
OWN_NAMES = "Use only the function's own arguments, `np`, and names that you define."


@dataclass(frozen=True)
class Verdict:
    state: State
    message: str
    detail: str = ""  # the error, or the two answers
    inputs: str = ""
    warnings: str = ""
    is_known_mistake: bool = False

    @property
    def mistake(self) -> str:
        return self.message if self.is_known_mistake else ""


@dataclass(frozen=True)
class Exercise:
    solution: Function
    cases: Callable[["np.random.Generator"], Sequence[Case]]
    hints: Sequence[str]
    reasoning: str
    mistakes: Mapping[str, Function]
    compare_as: Function | None
    without: Sequence[str]

    def check(self, answer: Function) -> Verdict:
        if is_blank(answer):
            return Verdict("blank", "Not tried yet. Replace the `...` with your code.")
        with contained(), warnings.catch_warnings(record=True) as raised:
            warnings.simplefilter("always")
            verdict = self.judge(answer)
        return replace(verdict, warnings="\n".join(warned(raised)))

    def judge(self, answer: Function) -> Verdict:
        cases = self.cases(np.random.default_rng(0))
        for case in cases:
            expected, got = quietly(self.solution, case), outcome(answer, case)
            if isinstance(expected, BaseException):
                message = "The exercise is at fault, and not your code: its own solution raised an error."
                return Verdict("failed", message, f"{type(expected).__name__}: {expected}", self.inputs(case))
            if not self.agree(got, expected, case):
                if isinstance(got, BaseException):
                    usual = OWN_NAMES if isinstance(got, NameError) else advice(got)
                    message, detail = f"Your code raised an error. {usual}".strip(), located(got, scope_of(answer))
                else:
                    message, detail = remark(got, expected), f"{shown('expected', expected)}\n{shown('yours', got)}"
                mistake = self.diagnose(answer, case, cases)
                return Verdict("failed", mistake or message, detail, self.inputs(case), is_known_mistake=bool(mistake))
        if borrowed := sorted(set(self.without) & names_used(answer)):
            return Verdict("failed", f"The numbers are right, but the exercise is to do without `{borrowed[0]}`.")
        return Verdict("passed", f"Right on all {len(cases)} inputs.")

    def agree(self, first: Any, second: Any, case: Case) -> bool:
        if isinstance(first, BaseException) or isinstance(second, BaseException):
            return type(first) is type(second) and str(first) == str(second)
        if self.compare_as is None:
            return same(first, second)
        forms = [quietly(self.compare_as, (result, *case)) for result in (first, second)]
        if any(isinstance(form, BaseException) for form in forms):  # too far off to have that form
            return same(first, second)
        return same(*forms)

    def diagnose(self, answer: Function, failing: Case, cases: Sequence[Case]) -> str:
        """The known mistake, if any, that behaves as the reader's code does on every input.

        Many slips give NaN or the same error, so the two must also share a wrong answer that is neither.
        """
        # Wrong code may build an m × m array, so it is not run on long tables that it has not already met.
        cases = [failing, *(case for case in cases if case is not failing and longest(case) <= LONGEST_RETRIED)]
        tried = [(case, quietly(answer, case)) for case in cases]
        if not any(is_definite(got) and not self.agree(got, quietly(self.solution, c), c) for c, got in tried):
            return ""
        for diagnosis, mistake in self.mistakes.items():
            if all(self.agree(got, quietly(mistake, case), case) for case, got in tried):
                return diagnosis
        return ""

    def inputs(self, case: Case) -> str:
        return "\n".join(map(shown, inspect.signature(self.solution).parameters, case))


def longest(case: Case) -> int:
    return max((len(part) for part in case if isinstance(part, np.ndarray) and part.ndim), default=0)


def scope_of(function: Function) -> dict[str, Any]:
    return getattr(function, "__globals__", {})


def is_blank(function: Function) -> bool:
    if not inspect.isfunction(function):
        return False
    steps = list(dis.get_instructions(function))
    return all(step.opname in DOES_NOTHING for step in steps) and all(
        step.argval is None for step in steps if step.opname.endswith("CONST")
    )


def names_used(function: Function) -> set[str]:
    """The functions and attributes that a function mentions, itself or through its neighbours."""

    scope, found, waiting = scope_of(function), set[str](), [function]
    while waiting:
        value = waiting.pop()
        if inspect.isfunction(value) and value.__globals__ is scope:
            new = mentioned(value.__code__) - found
            found |= new
            waiting += [scope[name] for name in new if name in scope]
        elif callable(value):
            found.add(getattr(value, "__name__", ""))  # which it may have been imported under another
    return found


def outcome(function: Function, case: Case) -> Any:
    """What the function returns, or raises, on its own copy of the inputs."""
    try:
        with contained():
            return function(*copy.deepcopy(case))
    except (Exception, SystemExit) as error:
        return error


def quietly(function: Function, case: Case) -> Any:
    with warnings.catch_warnings(action="ignore"), redirect_stdout(Nowhere()):
        return outcome(function, case)


class Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def shown(name: str, value: Any) -> str:
    if isinstance(value, tuple):
        return "\n".join(shown(f"{name}[{k}]", part) for k, part in enumerate(value[:10]))
    with np.printoptions(precision=6, suppress=True, threshold=60, edgeitems=2, linewidth=80):
        text = f"{value:.8g}" if isinstance(value, float) else str(value)
    text = text if len(text) <= 1500 else f"{text[:1500]} … (cut short)"
    return f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3))
