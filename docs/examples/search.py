"""A search of one's own: lays a pipeline out on a mesh, costing 200 candidates at a time."""

import random

import gi

gi.require_version("Siteplan", "1")
from gi.repository import Siteplan  # noqa: E402

SIDE = 4
N_TASKS = SIDE * SIDE

Sites = list[tuple[int, ...]]


def build() -> Siteplan.Document:
    names = [f"stage {i}" for i in range(N_TASKS)]
    return Siteplan.Document.new_from_value(
        {
            "target": {"mesh": {"x": SIDE, "y": SIDE}},
            "schedule": "dataflow",
            "tasks": [{"name": name, "compute_cycles": 1000} for name in names],
            "flows": [{"from": names[i], "to": [names[i + 1]], "bytes": 3200} for i in range(N_TASKS - 1)],
        }
    )


def reverse_a_stretch(sites: Sites, rand: random.Random) -> Sites:
    first, end = sorted(rand.sample(range(N_TASKS + 1), 2))
    return sites[:first] + sites[first:end][::-1] + sites[end:]


def search(document: Siteplan.Document) -> Sites:
    rand = random.Random(1)
    best = [tuple(document.get_site(task)) for task in range(N_TASKS)]
    for _ in range(30):
        candidates = [reverse_a_stretch(best, rand) for _ in range(199)] + [best]
        cycles = [cost.get_cycles() for cost in document.cost_many(candidates)]
        best = candidates[cycles.index(min(cycles))]
    return best


def report(when: str, document: Siteplan.Document) -> None:
    hops = document.query("route", flow=3)["hops"]
    print(f"{when}: {document.get_cost().get_cycles():.0f} cycles; hops of flow 3: {hops}")


document = build()
report("row by row", document)
document.propose(dict(enumerate(search(document))))
document.commit()
report("searched", document)
