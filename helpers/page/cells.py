"""A lesson's cells in a page. Running one shows what Run All would show there, for the code as it now stands."""

import ast
import warnings
from collections.abc import Callable, Iterator
from copy import copy
from html import escape
from types import ModuleType
from typing import NamedTuple, NoReturn

from helpers.checker import cards
from helpers.host.protocol import Cell, Ran
from helpers.host.running import LIBRARIES, NEEDS_NOTEBOOK, Advice, advice, located, parsed, warned
from helpers.page.journal import Journal, Scope, names_in
from helpers.palette import ORANGE

LONGEST_VALUE = 20_000  # characters


class Absent:
    """Stands for a module or a table that only the notebook has."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise Advice(f"`{self._name}` needs pandas or matplotlib, which a page lacks. Download the notebook to use it.")

    __getitem__ = __iter__ = __len__ = __repr__ = __array__ = __bool__ = __call__

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        self()


def statements(source: str) -> Iterator[ast.stmt]:
    """A cell's statements, with each import naming one thing."""
    for node in parsed(source, f"<cell {hash(source)}>").body:
        if isinstance(node, ast.Import | ast.ImportFrom) and len(node.names) > 1:
            for name in node.names:
                single = copy(node)
                single.names = [name]
                yield single
        else:
            yield node


def evaluate(source: str, scope: Scope, original: str = "") -> object:
    """The value of a cell's last line. An import that a page cannot make is let pass, if the `original` had it."""
    nodes, filename = list(statements(source)), f"<cell {hash(source)}>"
    for node in nodes:
        if node is nodes[-1] and isinstance(node, ast.Expr) and not source.rstrip().endswith(";"):
            return eval(compile(ast.Expression(node.value), filename, "eval"), scope)
        try:
            exec(compile(ast.Module([node], []), filename, "exec"), scope)
        except ModuleNotFoundError as error:
            is_authors = ast.unparse(node) in map(ast.unparse, statements(original))
            if not (is_authors and isinstance(node, ast.Import | ast.ImportFrom) and is_for_notebooks(error)):
                raise
            name = node.names[0].asname or node.names[0].name.partition(".")[0]
            scope[name] = Absent(name)
    return None


def is_for_notebooks(error: ModuleNotFoundError) -> bool:
    return (error.name or "").partition(".")[0] in NEEDS_NOTEBOOK


def as_html(value: object, source: str) -> str:
    if value is None:
        return ""
    if not isinstance(value, type) and hasattr(type(value), "_repr_html_"):
        return value._repr_html_()  # type: ignore[attr-defined]
    text = repr(value) if "int32" in source else repr(value).replace("np.int32(", "np.int64(")  # a position
    notice = "\n… That is too long to show whole. Look at a part of it." * (len(text) > LONGEST_VALUE)
    return f"<pre>{escape(text[:LONGEST_VALUE] + notice)}</pre>"


class Step(NamedTuple):
    cell: Cell
    journal: Journal
    affected: frozenset[str]  # the names that an edit has had a hand in, so far
    outdated: frozenset[str]  # and of those, the ones that were carried from the build


class Lesson:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.scope: Scope = {"__name__": "__main__"}
        self.start = Journal(self.scope, ["random"])

    def run(self, cells: list[Cell], begin: Callable[[str], None]) -> Iterator[Ran]:
        """Run the last of these cells, after those of the others that it needs. An error stops the run."""
        plan = self.plan(cells)
        pairs = zip(self.steps, plan[:-1])
        done = next(
            (k for k, (step, cell) in enumerate(pairs) if step.cell != cell), min(len(self.steps), len(plan) - 1)
        )
        self.go_back(done)
        for cell in plan[len(self.steps) :]:
            is_shown = cell is plan[-1] or not (cell["fixed"] or cell["is_exercise"])
            begin(cell["id"] if is_shown else "")
            ran = self.step(cell)
            if is_shown:
                yield ran
            if is_shown and ran["state"] == "error":
                self.go_back(len(self.steps) - 1)
                return

    def plan(self, cells: list[Cell]) -> list[Cell]:
        """Above the first edit, the build has seen what each cell does, so those that cannot matter are skipped."""
        edits = (k for k, cell in enumerate(cells) if is_edited(cell) and not cell["is_exercise"])
        first, done = next(edits, len(cells) - 1), {step.cell["id"] for step in self.steps}
        chosen = {k for k, cell in enumerate(cells) if cell["mutates"] or cell["id"] in done}
        chosen |= {k for k in range(first, len(cells)) if not cells[k]["is_exercise"]} | {len(cells) - 1}
        while True:
            names = frozenset[str]().union(*(names_in(cells[k]["source"]) for k in chosen))
            everything = names & {"globals", "dir", "vars", "locals", "eval", "exec"}
            more = {k for k, cell in enumerate(cells) if everything or names & set(cell["writes"])} - chosen
            if not more:
                return [cells[k] for k in sorted(chosen)]
            chosen |= more

    def go_back(self, steps: int) -> None:
        """Undo all but so many steps; or all of them, if one cannot be undone."""
        if not all(step.journal.can_undo for step in self.steps[steps:]):
            self.steps.clear()
            LIBRARIES.restore()
            self.start.undo()
        while len(self.steps) > steps:
            self.steps.pop().journal.undo()

    def step(self, cell: Cell) -> Ran:
        names = names_in(cell["source"])
        journal = Journal(self.scope, () if cell["fixed"] else names)
        ran: Ran = {"id": cell["id"], "state": "done", "html": "", "outdated": [], "changed": []}
        with warnings.catch_warnings(record=True) as raised:
            warnings.simplefilter("always")
            try:
                if cell["fixed"]:
                    self.scope |= {name: Absent(name) for name in cell["writes"]}
                else:
                    ran["html"] = as_html(evaluate(cell["source"], self.scope, cell["original"]), cell["source"])
                exec(cell["carried"], self.scope)
            except (Exception, SystemExit) as error:
                card = cards.card("Error.", advice(error), ORANGE, cards.listing(located(error, self.scope)))
                ran.update({"state": "error", "html": card})
        ran["html"] = "".join(f'<pre class="warning">{escape(line)}</pre>' for line in warned(raised)) + ran["html"]
        journal.close()
        affected, outdated = self.steps[-1][2:] if self.steps else (frozenset[str](), frozenset[str]())
        ran["outdated"] = sorted(names & outdated)
        if is_edited(cell) or names & affected:
            data = [name for name in names & self.scope.keys() if not isinstance(self.scope[name], ModuleType)]
            changed = {*journal.writes, *cell["writes"], *(data if journal.kept else ())}
            affected |= changed
            ran["changed"] = sorted(changed)
            outdated |= changed if cell["fixed"] or ran["outdated"] else set()
        self.steps.append(Step(cell, journal, affected, outdated))
        return ran


def is_edited(cell: Cell) -> bool:
    return cell["source"] != cell["original"]
