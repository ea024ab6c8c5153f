#!/usr/bin/env python3
"""Fails if folders include each other in a cycle, or against the order app, widgets, model."""

import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

LAYERS = ["model", "widgets", "app"]

# For each folder, the folders that it includes, each with one include as evidence.
Graph = dict[Path, dict[Path, str]]


def read_includes(root: Path) -> Graph:
    graph: Graph = defaultdict(dict)
    for layer in LAYERS:
        for file in sorted((root / layer).rglob("*.[ch]")):
            source = file.relative_to(root)
            for name in re.findall(r'^#\s*include "(.+)"', file.read_text(encoding="utf-8"), re.MULTILINE):
                header = (file.parent / name).resolve() if (file.parent / name).exists() else root / name
                folder = header.relative_to(root).parent
                if folder != source.parent:
                    graph[source.parent].setdefault(folder, f"{source} includes {name}")
    return graph


def find_faults(graph: Graph) -> list[str]:
    faults = [
        f"against the layers: {evidence}"
        for folder, used in graph.items()
        for other, evidence in used.items()
        if not other.parts or other.parts[0] not in LAYERS[: LAYERS.index(folder.parts[0]) + 1]
    ]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        faults += [f"in a cycle: {graph[user][used]}" for used, user in pairwise(error.args[1])]
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(read_includes(Path(sys.argv[1]).resolve()))) or None)
