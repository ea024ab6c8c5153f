"""Lets Python give and take plain data where libsiteplan has GVariants. PyGObject loads it with the typelib.

It only adds: every call still takes what the reference says.
"""

import json
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TypeAlias

from gi.module import get_introspection_module
from gi.overrides import override
from gi.repository import Gio, GLib

Siteplan = get_introspection_module("Siteplan")
__all__ = ["Document", "Result", "Site", "Target"]

Options: TypeAlias = GLib.Variant | Mapping[str, object] | None
Placements: TypeAlias = GLib.Bytes | Iterable[Iterable[Iterable[int]]]
Progress: TypeAlias = Callable[..., None] | None


def _simplify(data: object) -> object:
    if isinstance(data, Site):
        return {"x": data.x, "y": data.y, "chip": data.chip}
    if isinstance(data, Target):
        return data.describe()[""]
    if hasattr(data, "tolist"):  # NumPy's numbers and arrays
        return data.tolist()
    if isinstance(data, set | frozenset | range):
        return list(data)
    raise TypeError(f"expected data that JSON can express, found {type(data).__name__}")


def _to_value(data: object) -> GLib.Variant:
    if isinstance(data, GLib.Variant):
        return data
    return Siteplan.value_from_json(json.dumps(data, default=_simplify, allow_nan=False))


def _to_data(value: GLib.Variant) -> object:
    """As unpack(), and many times quicker."""
    return json.loads(Siteplan.value_to_json(value))


def _join(options: Options, named: Mapping[str, object]) -> GLib.Variant:
    if isinstance(options, GLib.Variant) and not named:
        return options
    return _to_value({**(options or {}), **named})


def _pack(placements: Placements, n_tasks: int) -> GLib.Bytes:
    if isinstance(placements, GLib.Bytes):
        return placements
    if getattr(placements, "dtype", None) == "uint16" and getattr(placements, "shape", ())[1:] == (n_tasks, 3):
        return GLib.Bytes.new(placements.tobytes())  # type: ignore[union-attr]

    packed = array("H")
    for index, sites in enumerate(placements):
        packed.extend(chain.from_iterable(sites))
        if len(packed) != 3 * n_tasks * (index + 1):
            raise ValueError(f"placement {index}: expected (x, y, chip) for each of {n_tasks} tasks")
    return GLib.Bytes.new(packed.tobytes())


def _make_move(task: int, site: Iterable[int]) -> Siteplan.Move:  # type: ignore[name-defined]
    move = Siteplan.Move()
    move.task = task
    move.site = Siteplan.Site.new(*site)  # reading the field gives a copy
    return move


@override
class Site(Siteplan.Site):  # type: ignore[misc,name-defined]
    def __iter__(self) -> Iterator[int]:
        return iter((self.x, self.y, self.chip))

    def __repr__(self) -> str:
        return f"Site.new{tuple(self)}"


@override
class Result(Siteplan.Result):  # type: ignore[misc,name-defined]
    def __getitem__(self, path: str) -> object:
        return _to_data(self.get(path))


@override
class Target(Siteplan.Target):  # type: ignore[misc,name-defined]
    @staticmethod
    def new_from_value(value: object) -> object:
        return Siteplan.Target.new_from_value(_to_value(value))


@override
class Document(Siteplan.Document):  # type: ignore[misc,name-defined]
    @staticmethod
    def new_from_value(value: object) -> object:
        return Siteplan.Document.new_from_value(_to_value(value))

    @staticmethod
    def generate(
        generator: str, options: Options = None, target: Target | None = None, **named: object
    ) -> object:
        return Siteplan.Document.generate(generator, _join(options, named), target)

    def __getitem__(self, path: str) -> object:
        return _to_data(self.get(path))

    def __setitem__(self, path: str, value: object) -> None:
        self.set(path, _to_value(value))

    def __delitem__(self, path: str) -> None:
        self.set(path, None)

    def propose(self, moves: Mapping[int, Iterable[int]] | Sequence[object]) -> None:
        super().propose([_make_move(*each) for each in moves.items()] if isinstance(moves, Mapping) else moves)

    def cost_many(self, sites: Placements, cancellable: Gio.Cancellable | None = None) -> object:
        return super().cost_many(_pack(sites, self.get_workload().get_n_tasks()), cancellable)

    def query(self, question: str, options: Options = None, **named: object) -> object:
        return super().query(question, _join(options, named))

    def compare(self, after: "Document", options: Options = None, **named: object) -> object:
        return super().compare(after, _join(options, named))

    def move(self, pairs: Sequence[str], options: Options = None, **named: object) -> object:
        return super().move(pairs, _join(options, named))

    def optimize(
        self,
        options: Options = None,
        cancellable: Gio.Cancellable | None = None,
        progress: Progress = None,
        *user_data: object,
        **named: object,
    ) -> object:
        return super().optimize(_join(options, named), cancellable, progress, *user_data)

    def sweep(
        self,
        vary: Sequence[str],
        options: Options = None,
        cancellable: Gio.Cancellable | None = None,
        progress: Progress = None,
        *user_data: object,
        **named: object,
    ) -> object:
        return super().sweep(vary, _join(options, named), cancellable, progress, *user_data)
