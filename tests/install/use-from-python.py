"""Misuse from Python raises, and no order of public calls crashes."""

import gc
import json
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import gi
from gi._gi import TypeInfo

gi.require_version("Siteplan", "1")
from gi.repository import Gio, GLib, Siteplan  # noqa: E402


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


OWN_NAMES = ["Cost", "Document", "Problem", "Result", "Site", "Target", "Workload"]
OWN_TYPES = tuple(getattr(Siteplan, name) for name in OWN_NAMES)
TEXTS = [
    *["a", "b", "", "n300", "mesh:2x2", "1,1", "matmul", "dataflow", "hop_cycles=1,2"],
    *["cost", "loads", "route", "schedule", "problems", "new-problems", "source", "ttnn"],
    *["tasks", "tasks[0]", "tasks[9].name", "tasks[1].name", "tasks[0].pinned", "tasks[]", "flows[0].bytes"],
    *["flows[]", "constraints[]", "target.mesh.x", "target", "iterations", "a.b[", "flows[4294967296]", "[0]"],
]
VALUES = [
    *["null", "true", "0", "2", "-1", "1e300", '"a"', '"c"', "[]", '{"name": "c"}', '{"kind": "one-chip"}'],
    *['{"flow": 0}', '{"flow": 9}', '{"collective": 0}', '{"phase": 7}', '{"fail-above": 1}', '{"moves": 20}'],
    *['{"moves": 20, "tasks": [9]}', '{"moves": 20, "tasks": []}', '{"reread": true}'],
]


def check_values() -> None:
    document, _ = make_pair()
    document.set("flows[0].bytes", GLib.Variant("t", 640))
    assert document.get("flows").unpack() == [{"from": "a", "to": ["b"], "bytes": 640}]
    assert document.get("tasks[0].group").unpack() is None
    assert raises(lambda: document.get("flows[1]"))
    assert raises(lambda: document.set("flows[0].byts", GLib.Variant("t", 1)))
    assert raises(lambda: document.cost_many(GLib.Bytes.new(b"odd"), None))

    ring: dict[str, object] = {"target": "mesh:9x9", "tasks": [{"name": str(i)} for i in range(81)]}
    ring["flows"] = [{"from": str(i), "to": [str(i * j % 81)], "bytes": j} for i in range(81) for j in (2, 5)]
    document = Siteplan.Document.new_from_value(Siteplan.value_from_json(json.dumps(ring)))
    cancellable = Gio.Cancellable()
    seen: list[float] = []

    def stop(status: Siteplan.Result) -> None:
        seen.append(status.get("progress").unpack())
        cancellable.cancel()

    result = document.optimize(Siteplan.value_from_json('{"seconds": 60}'), cancellable, stop)
    assert seen and seen[0] < 1
    assert result.get("after.cycles").unpack() == document.get_cost().get_cycles()


def check_plain_data() -> None:
    document, _ = make_pair()
    document["flows[]"] = {"from": "b", "to": ["a"], "bytes": 2**53 + 1}
    assert document["flows[1].bytes"] == 2**53 + 1
    del document["flows[1]"]
    document["tasks[1].site"] = Siteplan.Site.new(2, 2, 0)
    assert document.query("route", flow=0)["byte_hops"] == 400
    assert document.compare(make_pair()[0], fail_above=0)["gate.passed"] is True

    document.propose({0: (2, 1, 0)})
    assert tuple(document.get_site(0)) == (2, 1, 0)
    costs = document.cost_many([[(0, 0, 0), (x, 0, 0)] for x in (1, 2)])
    assert [cost.get_total(Siteplan.Total.BYTE_HOPS) for cost in costs] == [100, 200]
    with suppress(ValueError):
        document.cost_many([[(0, 0), (1, 0)]] * 3)
        raise AssertionError("pairs were taken for sites")

    assert document.optimize(moves=200, tasks={0}, objective="byte-hops")["objective_after"] == 100
    assert raises(lambda: document.move(["a", "9,9"]))
    assert document.move(["a", "9,9"], force=True)["tasks_moved"] == 1
    assert len(document.sweep(["hop_cycles=1,2"])["rows"]) == 2

    target = Siteplan.Target.new_from_value({"mesh": {"x": 2, "y": 2}})
    matmul = Siteplan.Document.generate("matmul", target=target, tiles="4x4x4", grid="2x2", sharing="none")
    assert len(matmul["tasks"]) == 4
    document["target"] = target
    assert document["target.mesh.x"] == 2


def make_argument(kind: TypeInfo, pool: list[Any], rand: random.Random) -> object:
    """Any value that PyGObject would take for a parameter of this type."""
    tag = kind.get_tag_as_string()
    if tag == "array":
        return [make_argument(kind.get_param_type(0), pool, rand) for _ in range(rand.randrange(3))]
    if tag != "interface":
        choices: dict[str, Sequence[object]] = {"utf8": TEXTS, "gdouble": [0.001, 0, -1]}
        return rand.choice(choices.get(tag, [0, 0, 1, 1, 2, 99, 65535]))

    name = kind.get_interface().get_name()
    if name == "File":
        return Gio.File.new_for_path(rand.choice(["one.json", "missing/two.json"]))
    if name in ("Cancellable", "ProgressFunc"):
        return None
    if name == "Variant":
        return Siteplan.value_from_json(rand.choice(VALUES))
    if name == "Bytes":
        return GLib.Bytes.new(rand.randbytes(rand.choice([0, 5, 12, 36])))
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
            values = [make_argument(a.get_type(), pool, rand) for a in inputs if a.get_name() != "user_data"]
            result = getattr(owner, method.get_name())(*values)
            results = result if isinstance(result, list) else [result]
            made += [each for each in results if isinstance(each, OWN_TYPES)]
            n_done += 1
        if len(made) > 12:
            del made[rand.randrange(len(made))]
    gc.collect()
    return n_done


check_misuse()
check_values()
check_plain_data()
assert sum(call_at_random(seed) for seed in range(40)) > 6000
