"""Misuse from Python raises, and no order of public calls crashes."""

import gc
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gi
from gi._gi import TypeInfo

gi.require_version("Siteplan", "1")
from gi.repository import Gio, GLib, GObject, Siteplan  # noqa: E402


def make_pair() -> tuple[Any, Any]:
    workload = Siteplan.Workload.new()
    workload.add_flow(workload.add_task("a"), [workload.add_task("b")], 100)
    return Siteplan.Document.new(Siteplan.Target.load("mesh:3x3"), workload), workload


def raises(call: Callable[[], object]) -> bool:
    with suppress(GLib.Error):
        call()
        return False
    return True


def check_misuse() -> None:
    assert Siteplan.Document().get_cost().get_cycles() == 0

    document, workload = make_pair()
    document.propose_move(0, Siteplan.Site.new(9, 9, 7))
    assert [problem.get_code() for problem in document.check()] == ["OutOfBounds"]
    assert document.commit(None)
    assert [problem.get_code() for problem in document.check()] == ["OutOfBounds"]

    document.propose_move(99, Siteplan.Site.new(1, 1, 0))
    assert raises(lambda: document.commit(None))
    assert raises(lambda: workload.add_task("late"))
    workload.add_flow(0, [1], 5)
    assert raises(lambda: document.commit(None))
    assert document.get_cost().get_total(Siteplan.Total.BYTES) == 100


def make_argument(kind: TypeInfo, pool: list[Any], rand: random.Random) -> object:
    """Any value that PyGObject would take for a parameter of this type."""
    tag = kind.get_tag_as_string()
    if tag == "array":
        return [make_argument(kind.get_param_type(0), pool, rand) for _ in range(rand.randrange(3))]
    if tag != "interface":
        texts: list[object] = ["a", "b", "", "n300", "mesh:2x2"]
        choices: dict[str, list[object]] = {"utf8": texts, "gdouble": [0.001, 0, -1]}
        return rand.choice(choices.get(tag, [0, 0, 1, 1, 2, 99, 65535]))

    name = kind.get_interface().get_name()
    if name == "File":
        return Gio.File.new_for_path(rand.choice(["one.json", "missing/two.json"]))
    if name == "Cancellable":
        return None
    if name == "Move":
        move = Siteplan.Move()
        move.task = rand.randrange(3)
        return move
    wanted = getattr(Siteplan, name)
    if issubclass(wanted, int):
        return rand.choice([value for value in vars(wanted).values() if isinstance(value, wanted)])
    return rand.choice([each for each in pool if isinstance(each, wanted)])


def call_at_random(seed: int) -> int:
    """Calls whatever the typelib lists, on whatever earlier calls gave. Returns how many calls went through."""
    rand = random.Random(seed)
    document, workload = make_pair()
    kept = [document, workload, document.get_target(), document.get_cost(), Siteplan.Site.new(1, 1, 0)]
    made: list[Any] = [Siteplan.Document()]
    n_done = 0
    for _ in range(300):
        pool = kept + made
        subject = rand.choice(pool)
        method = rand.choice(type(subject).__info__.get_methods())
        arguments = method.get_arguments()
        lengths = {each.get_type().get_array_length() for each in arguments}
        inputs = [a for i, a in enumerate(arguments) if i not in lengths and a.get_direction() == 0]
        with suppress(GLib.Error, TypeError):
            owner = subject if method.is_method() else type(subject)
            values = [make_argument(each.get_type(), pool, rand) for each in inputs]
            result = getattr(owner, method.get_name())(*values)
            results = result if isinstance(result, list) else [result]
            made += [each for each in results if isinstance(each, GObject.GBoxed | Siteplan.Document)]
            n_done += 1
        if len(made) > 12:
            del made[rand.randrange(len(made))]
    gc.collect()
    return n_done


check_misuse()
assert sum(call_at_random(seed) for seed in range(20)) > 4000
