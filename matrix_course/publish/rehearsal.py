"""A program that tries a lesson's figures, exercises and cells with only what a page has, in an empty folder."""

import contextlib
import io
import json
import pickle
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from helpers.checker.problems import version
from helpers.checker.workbook import find
from helpers.host.protocol import Cell, CellSpec, Note
from helpers.live.source import IN_BROWSER, literal
from helpers.page.cells import Lesson
from helpers.page.journal import names_in
from matrix_course.publish.watching import Seen

NEEDS_LIBRARIES = "This cell needs more than a page has, such as pandas or matplotlib."
MOST_CARRIED = 400_000  # characters in one value


class BrowserImports:
    def find_spec(self, name: str, *_: Any) -> None:
        top = name.partition(".")[0]
        is_there = top in IN_BROWSER or Path(f"{top}.py").exists()
        if not is_there and not name.startswith("_sysconfigdata"):
            raise ModuleNotFoundError(f"it imports {name}, and a browser has only numpy and helpers", name=name)


def steps(note: Note) -> Iterator[str]:
    """Try what an output describes. Before each step, say what it is."""
    if figure := note.get("figure"):
        scope: dict[str, Any] = {}
        yield f"The figure {figure['name']} failed to load"
        exec(figure["source"], scope)
        for values in scope[figure["name"]].trials():
            yield f"The figure {figure['name']} failed at {', '.join(f'{k}={v}' for k, v in values.items())}"
            scope[figure["name"]].scene(**values)
    if exercise := note.get("exercise"):
        yield f"The exercise {exercise['name']} failed"
        workbook = find(exercise["module"], exercise["name"])
        verdict = workbook.check_source(exercise["name"], workbook.solution_source(exercise["name"]))
        if verdict.state != "passed":
            raise ValueError(f"its own solution does not pass. {verdict.message}\n{verdict.detail}")
    if problem := note.get("problem"):
        yield f"The problem {problem['name']} failed"
        for seed in range(3):
            version(find(problem["module"], problem["name"]).problems[problem["name"]], seed)


def rehearse(note: Note) -> None:
    doing = ""
    try:
        for doing in steps(note):  # noqa: B007
            pass
    except Exception as error:
        sys.exit(f"{doing}.\n{type(error).__name__}: {error}")


def try_cells(cells: list[Seen]) -> list[CellSpec]:
    lesson, specs, carried = Lesson(), [], []
    for number, seen in enumerate(cells):
        printing = f"__import__('numpy').set_printoptions(**{seen.printing!r})\n" * bool(seen.printing)
        spec: CellSpec = {"fixed": "", "writes": seen.writes, "mutates": True, "carried": printing}
        cell: Cell = {**spec, "id": str(number), "source": seen.source, "original": seen.source, "is_exercise": False}
        values = {}
        if not seen.reads_private and lesson.step(cell)["state"] == "done":
            spec["mutates"] = bool(printing or lesson.steps[-1].journal.kept)
        else:
            if not seen.reads_private:
                lesson.steps.pop().journal.undo()
            values = left_behind(seen, lesson.scope)
            spec["fixed"] = (
                f"This cell needs {seen.private}, which is not published." if seen.private else NEEDS_LIBRARIES
            )
            spec["writes"], spec["mutates"] = sorted({*seen.writes, *values}), bool(printing)
            if seen.private:  # it may have written private data into any array that it mentions
                spec["writes"] = sorted({*seen.writes, *changeable(seen, lesson.scope)})
            lesson.step(
                {**cell, "fixed": "yes", "writes": spec["writes"], "carried": printing + "".join(values.values())}
            )
        specs.append(spec)
        carried.append(values)
    used = frozenset[str]().union(*(names_in(seen.source) for seen, spec in zip(cells, specs) if not spec["fixed"]))
    for spec, values in zip(specs, carried):
        spec["carried"] += "".join(line for name, line in values.items() if name in used)
    return specs


def changeable(seen: Seen, scope: dict[str, Any]) -> list[str]:
    return [name for name in names_in(seen.source) if hasattr(type(scope.get(name)), "__setitem__")]


def left_behind(seen: Seen, scope: dict[str, Any]) -> dict[str, str]:
    """A line of code for each plain value that the cell made or changed."""
    lines: dict[str, str] = {}
    for name, packed in seen.values.items():
        text = literal(pickle.loads(packed))
        with contextlib.suppress(TypeError):
            if name not in seen.writes and name in scope and literal(scope[name]) == text:
                continue
        lines |= {name: f"{name} = {text}\n"} if len(text) <= MOST_CARRIED else {}
    return lines


def main() -> None:
    notes, cells = pickle.loads(Path("lesson.pickle").read_bytes())
    sys.path.append(str(Path.cwd()))
    sys.meta_path.insert(0, BrowserImports())
    with contextlib.redirect_stdout(io.StringIO()):
        for note in notes:
            rehearse(note)
        for path in Path().glob("*.py"):  # a module is published only for what it adds to the page
            if path.stem not in sys.modules:
                path.unlink()
        modules = {path.name: path.read_text(encoding="utf-8") for path in sorted(Path().glob("*.py"))}
        specs = try_cells([Seen(*cell) for cell in cells])
    Path("result.json").write_text(json.dumps({"cells": specs, "modules": modules}), encoding="utf-8")


if __name__ == "__main__":
    main()
