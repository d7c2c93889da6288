"""What each lesson sets, read from its cells without running them."""

import importlib
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from helpers.checker import Workbook
from matrix_course import CourseError, lessons

IMPORT = re.compile(r"(?m)^(?:from ([\w.]+) import \(?([\w\s,]+?)\)?$|import (\w+)$)")
CALL = re.compile(r"""(?m)^([\w.]+)\.(check|ask|pose)\(\s*["']?(\w+)["']?\s*\)""")
KINDS = {"check": "exercise", "ask": "question", "pose": "problem"}


class Task(NamedTuple):
    kind: str
    workbook: Workbook
    name: str
    cell: Any

    @property
    def key(self) -> str:
        return self.workbook.key(self.name)


def title_of(path: Path) -> str:
    texts = ("".join(cell["source"]) for cell in lessons.cells_of(path) if cell["cell_type"] == "markdown")
    return next((found[1].strip() for text in texts if (found := re.search(r"(?m)^# (.+)", text))), path.stem)


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    before = set(sys.modules)
    sys.path.append(str(folder.resolve()))
    try:
        yield
    finally:
        sys.path.remove(str(folder.resolve()))
        for name in sys.modules.keys() - before:
            if (folder / f"{name}.py").is_file():
                del sys.modules[name]


def tasks_in(path: Path) -> list[Task]:
    """Only the course's modules are imported, and those beside the notebook."""
    code = [cell for cell in lessons.cells_of(path) if cell["cell_type"] == "code"]
    owners: dict[str, tuple[str, str]] = {}
    for module, names, whole in IMPORT.findall("\n".join("".join(cell["source"]) for cell in code)):
        owners |= {words[-1]: (module, words[0]) for name in names.split(",") if (words := name.split())}
        owners |= {whole: (whole, "")} if whole else {}
    tasks = []
    with importing_from(path.parent):
        for cell in code:
            for owner, method, name in CALL.findall("".join(cell["source"])):
                head, _, tail = owner.partition(".")
                module, attribute = owners.get(head, ("", ""))
                if module.startswith("helpers.") or (path.parent / f"{module}.py").is_file():
                    workbook = load(module, attribute or tail, path)
                    if isinstance(workbook, Workbook) and name in getattr(workbook, f"{KINDS[method]}s"):
                        tasks.append(Task(KINDS[method], workbook, name, cell))
    return list({task.key: task for task in tasks}.values())


def load(module: str, attribute: str, path: Path) -> object:
    try:
        return getattr(importlib.import_module(module), attribute, None)
    except Exception as error:
        raise CourseError(f"{path.name} imports {module}, which fails. {type(error).__name__}: {error}") from None
