"""What a cell is about to change, kept so that running it can be undone. Undoing is in place, so views stay views."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from helpers.host.running import mentioned

LARGEST_COPY = 40_000_000  # bytes
Scope = dict[str, Any]


@lru_cache(maxsize=512)
def names_in(source: str) -> frozenset[str]:
    """Every global name and attribute that a cell mentions."""
    with suppress(SyntaxError, ValueError):
        return frozenset(mentioned(compile(source, "<cell>", "exec")))
    return frozenset()


class Kept(NamedTuple):
    is_same: Callable[[], object]
    restore: Callable[[], object]


class Journal:
    def __init__(self, scope: Scope, names: Iterable[str]) -> None:
        self.scope, self.bindings = scope, dict(scope)
        self.kept: list[Kept] = []
        self.can_undo = True
        self.keep_state(np.get_printoptions, lambda options: np.set_printoptions(**options))
        self.keep_state(np.geterr, lambda options: np.seterr(**options))
        self.seen: set[int] = set()
        self.waiting: list[object] = []
        self.mention(set(names))
        while self.waiting:
            if id(value := self.waiting.pop()) not in self.seen:
                self.seen.add(id(value))
                self.keep(value)

    def mention(self, names: set[str]) -> None:
        self.can_undo &= not names & {"globals", "eval", "exec", "vars", "locals"}
        self.waiting += [self.scope[name] for name in names if name in self.scope]
        self.waiting += [np.linalg] * ("linalg" in names)
        if "random" in names or any(self.scope.get(name) is random for name in names):
            self.keep_state(random.getstate, random.setstate)
            self.keep_state(np.random.get_state, np.random.set_state)  # noqa: NPY002

    def keep_state(self, get: Callable[[], Any], put: Callable[[Any], object]) -> None:
        before = get()
        self.kept.append(Kept(lambda: str(get()) == str(before), lambda: put(before)))

    def keep(self, value: Any) -> None:
        if isinstance(value, np.ndarray):
            self.keep_array(value)
        elif isinstance(value, np.random.Generator):
            self.keep_state(lambda: value.bit_generator.state, lambda kept: setattr(value.bit_generator, "state", kept))
        elif isinstance(value, ModuleType):
            self.keep_container(vars(value))
        elif isinstance(value, dict | list | set):
            self.keep_container(value)
            self.waiting += value.values() if isinstance(value, dict) else value
        elif isinstance(value, tuple):
            self.waiting += value
        elif isinstance(value, FunctionType):
            if value.__globals__ is self.scope:
                self.can_undo &= not value.__closure__
                self.waiting.append(value.__defaults__)
                self.mention(mentioned(value.__code__))
        elif isinstance(value, type):
            self.can_undo &= value.__module__ != self.scope["__name__"]
        elif hasattr(value, "__dict__") and not callable(value):
            self.waiting += [vars(value), type(value)]
        elif not callable(value):
            self.can_undo &= isinstance(value, int | float | complex | str | bytes | range | np.generic | None)

    def keep_array(self, array: np.ndarray) -> None:
        if isinstance(array.base, np.ndarray):
            self.waiting.append(array.base)
        elif array.flags.writeable and (array.nbytes > LARGEST_COPY or array.dtype.hasobject):
            self.can_undo = False
        elif array.flags.writeable:
            before = array.copy()
            self.kept.append(Kept(lambda: np.array_equal(array, before), lambda: np.copyto(array, before)))

    def keep_container(self, container: Any) -> None:
        before, fill = container.copy(), container.extend if isinstance(container, list) else container.update

        def items(of: Any) -> list[int]:
            return list(map(id, of.values() if isinstance(of, dict) else of))

        self.kept.append(Kept(lambda: items(container) == items(before), lambda: (container.clear(), fill(before))))

    def close(self) -> None:
        """Once the cell has run, forget whatever it left alone."""
        self.kept = [kept for kept in self.kept if not kept.is_same()]
        changed = (name for name, value in self.scope.items() if self.bindings.get(name, self) is not value)
        self.writes = {*changed, *(self.bindings.keys() - self.scope.keys())} - {"__builtins__", "__warningregistry__"}

    def undo(self) -> None:
        for kept in self.kept:
            kept.restore()
        self.scope.clear()
        self.scope.update(self.bindings)
