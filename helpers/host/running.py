"""Running a reader's code so that it harms nothing else, and explaining its errors."""

import ast
import builtins
import linecache
import math
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType

import numpy as np

ANSWER = "answer"  # the module name of an answer that was typed in a page
NEEDS_NOTEBOOK = {"pandas", "matplotlib", "seaborn", "scipy", "sklearn", "IPython", "ipywidgets", "anywidget"}
LOOKALIKES = {
    "‘’“”": "That quotation mark is curly, as word processors make them. Type a straight one in its place.",
    "\u00a0\u202f\u200b": "That line holds a no-break space, as pasted text often does. Type its spaces again.",
    "−–—×·÷ᵀ²": "That line holds a sign from printed maths. Python's are `-`, `*`, `/`, `.T` and `**2`.",
}
NUMPY_SAYS = {
    "matmul: Input operand": "`A @ B` needs as many columns in A as rows in B. Is a transpose missing?",
    "could not be broadcast": "`*`, `+` and `-` need matching shapes. Did you mean `@`, or another axis?",
    "Singular matrix": "That matrix has no inverse. Check its shape, and the order of the product that made it.",
    "must be square": "Only a square matrix has an inverse.",
    "array is too big": "That array is too large. Is it m × m where m would do?",
    "Maximum allowed": "That array is too large. Is it m × m where m would do?",
}
SET_BY_THE_KERNEL = {"input", "open", "display", "get_ipython", "help", "exit", "quit"}


class Advice(Exception):
    """An error whose message is all that the reader needs."""


def no_input(*_: object) -> str:
    raise Advice("Nobody is there to answer `input()`. Write the value in the code, or use the function's arguments.")


def advice(error: BaseException) -> str:
    """What to do about an error, where there is something plain to say."""
    match error:
        case Advice():
            return str(error)
        case SyntaxError(text=str(line)):
            return next((words for signs, words in LOOKALIKES.items() if set(signs) & set(line)), "")
        case ModuleNotFoundError(name=str(name)) if name.partition(".")[0] in NEEDS_NOTEBOOK:
            return f"There is no {name.partition('.')[0]} here. Use numpy, or download the notebook and run it there."
        case MemoryError():
            return NUMPY_SAYS["array is too big"]
        case RecursionError():
            return "A function keeps calling itself, and never stops."
    return next((words for sign, words in NUMPY_SAYS.items() if sign in str(error)), "")


def parsed(source: str, filename: str) -> ast.Module:
    """Code to compile under that file name. Its lines are kept, for errors to quote.

    In a page numpy takes `int` to mean 32 bits, so as a dtype it is spelt out.
    """
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    tree = ast.parse(source, filename)
    for node in ast.walk(tree) if "int" in source and np.dtype(int).itemsize < 8 else ():
        match node:
            case ast.keyword("dtype", ast.Name("int") as name):
                node.value = ast.copy_location(ast.Constant("int64"), name)
            case ast.Call(ast.Attribute(_, "astype"), [ast.Name("int") as name, *_]):
                node.args[0] = ast.copy_location(ast.Constant("int64"), name)
    return tree


def located(error: BaseException, scope: object) -> str:
    """The error, under the last line that ran with `scope` for its globals."""
    if isinstance(error, SyntaxError):
        return f"line {error.lineno}:  {(error.text or '').strip()}\n{type(error).__name__}: {error.msg}"
    frames = [(frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_globals is scope]
    lines = [f"line {n}:  {linecache.getline(frame.f_code.co_filename, n).strip()}" for frame, n in frames[-1:]]
    return "\n".join(lines if isinstance(error, Advice) else [*lines, f"{type(error).__name__}: {error}"])


def warned(raised: list[warnings.WarningMessage]) -> list[str]:
    """The first few different warnings."""
    return list(dict.fromkeys(f"{warning.category.__name__}: {warning.message}" for warning in raised))[:5]


def mentioned(code: CodeType) -> set[str]:
    """The global names and attributes in some code, and in the code inside it."""
    return set(code.co_names).union(*(mentioned(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


class Libraries:
    """The shared modules as they were first seen. A slip such as `np.mean = 3` would otherwise outlast its code."""

    def __init__(self) -> None:
        self.remember()

    def remember(self) -> None:
        modules = [np, np.linalg, math, sys.modules["helpers"]]
        self.kept = [(vars(module), dict(vars(module))) for module in modules]
        names = {name for name in vars(builtins) if name[0] != "_"} - SET_BY_THE_KERNEL
        self.kept.append((vars(builtins), {name: vars(builtins)[name] for name in names}))

    def restore(self) -> None:
        for current, original in self.kept:
            current.update(original)


LIBRARIES = Libraries()


@contextmanager
def contained() -> Iterator[None]:
    """Whatever the code inside does to numpy, it is undone afterwards."""
    LIBRARIES.restore()
    asks, builtins.input = builtins.input, no_input
    try:
        with np.errstate(divide="warn", over="warn", under="ignore", invalid="warn"), np.printoptions():
            try:
                yield
            finally:
                LIBRARIES.restore()
    finally:
        builtins.input = asks


@contextmanager
def time_limit(seconds: float, scope: object = None) -> Iterator[None]:
    """Stop the reader's code if it is still running after so long. That is an answer, or code in `scope`."""
    deadline, before = time.monotonic() + seconds, sys.gettrace()

    def trace(frame: FrameType, *_: object) -> object:
        if frame.f_globals is not scope and frame.f_globals.get("__name__") != ANSWER:
            return None
        if time.monotonic() > deadline:
            raise Advice("It took too long to draw with. Look for a loop that never ends.")
        return trace

    sys.settrace(trace)  # type: ignore[arg-type]
    try:
        yield
    finally:
        sys.settrace(before)
