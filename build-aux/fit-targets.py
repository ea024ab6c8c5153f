#!/usr/bin/env python3
"""Fits Wormhole and Blackhole to the optional test data with `siteplan-cli fit`.

Prints the held-out errors of docs/cost-model.md, and fails if one is past its limit. With --write it also puts
the constants into data/targets/ and draws docs/images/accuracy.svg. With --decode it does the same for the
constants and errors of docs/models.md instead; they rest on the others, so write them last.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import combinations, groupby
from math import log10
from pathlib import Path
from statistics import quantiles
from typing import Any

import fit_decode

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
SKIPPED = 77
FAMILIES = {
    "wormhole": ["wormhole", "n150", "n300", "t3k", "galaxy", "galaxy-torus"],
    "blackhole": ["blackhole", "p100", "p150"],
}

# Only Wormhole has traces, so Blackhole borrows these.
OF_TRACES = ["barrier_stall", "order_weight", "profiler_launch_cycles", "profiler_issue_cycles"]

# Round numbers to start from. Only a T3K's collectives were timed, so Blackhole borrows those in cycles.
OF_COLLECTIVES = {
    "collective_launch_cycles": 4000,
    "collective_step_cycles": 1000,
    "collective_reduce_cycles": 1000,
    "collective_reduce_bytes_per_cycle": 50,
    "collective_copy_bytes_per_cycle": 6,
    "collective_ring_slowdown": 0.2,
}

# Round the edge of a T3K. The measurements do not say which of its chips they used.
T3K_RING = [4, 0, 2, 6, 7, 3, 1, 5]


@dataclass
class Case:
    chip: str
    family: str
    group: str  # cases of one group move the same data in different ways
    measured: float
    held_out: float

    @property
    def error(self) -> float:
        return 100 * abs(self.held_out / self.measured - 1)


def first_guess(flit: int) -> Json:
    """Published figures and round numbers, so that a fit owes nothing to an earlier one."""
    return {
        "link_bytes_per_cycle": flit,
        "port_bytes_per_cycle": flit,
        "memory_port_bytes_per_cycle": 0.7 * flit,
        "hop_cycles": 9,
        "launch_cycles": 100,
        "issue_cycles": 25,
        "barrier_stall": 0.2,
        "order_weight": 0.2,
        "flit_bytes": flit,
        "packet_bytes": 256 * flit,
        "reply_bytes": flit,
        "noc1_injection_bytes_per_cycle": 0.95 * flit,
        "read_issue_cycles": 25,
        "memory_write_issue_cycles": 25,
        "new_address_issue_cycles": 40,
        "memory_read_cycles": 100,
        "memory_write_cycles": 100,
        "reservation_cycles": 20,
        "crowding": 0.2,
        "write_crowding": 0.2,
        "profiler_launch_cycles": 200,
        "profiler_issue_cycles": 100,
    }


def fit(chip: str, cli: str, data: Path, every: int, scratch: Path) -> tuple[Json, list[Case]]:
    start = json.loads((ROOT / f"data/targets/{chip}.json").read_text(encoding="utf-8"))
    start |= first_guess(32 if chip == "wormhole" else 64) | {"multicast": "trunk", "held_out_errors": {}}
    for bank in start["memories"]:
        bank["bytes_per_cycle"] = 45
    (scratch / "start.json").write_text(json.dumps(start), encoding="utf-8")

    runs = [json.loads(line) for line in (data / f"measured/{chip}.jsonl").read_text("utf-8").splitlines()]
    groups = sorted({run["group"] for run in runs})[::every]
    files: dict[str, Json] = {}
    for number, run in enumerate(run for run in runs if run["group"] in groups):
        path = scratch / f"{number}.json"
        path.write_text(json.dumps(run["document"] | {"measured": {"cycles": run["cycles"]}}), encoding="utf-8")
        files[str(path)] = run
    for path in sorted((data / "traces" / chip).glob("*.json"))[:: min(every, 2)]:
        files[str(path)] = {"family": "trace", "group": path.name}

    return run_fit(chip, cli, files, scratch)


def fit_collectives(cli: str, data: Path, wormhole: Json, scratch: Path) -> tuple[Json, list[Case]]:
    """A series is one kind on one line or ring, at every size, and is held out whole."""
    start = json.loads((ROOT / "data/targets/t3k.json").read_text(encoding="utf-8"))
    start |= {key: wormhole[key] for key in first_guess(0)} | OF_COLLECTIVES | {"held_out_errors": {}}
    (scratch / "start.json").write_text(json.dumps(start), encoding="utf-8")

    rows = csv.DictReader((data / "models/collectives.csv").read_text("utf-8").splitlines())
    files: dict[str, Json] = {}
    for number, row in enumerate(row for row in rows if row["target"] == "t3k"):
        chips = T3K_RING[: int(row["chips"])]
        collective: Json = {"kind": row["kind"], "topology": row["topology"], "links": int(row["links"])}
        collective |= {"members": [f"t{chip}" for chip in chips], "bytes": int(row["bytes"])}
        document = {
            "siteplan": 2,
            "target": "t3k",
            "tasks": [{"name": f"t{chip}", "site": {"x": 0, "y": 0, "chip": chip}} for chip in chips],
            "collectives": [collective],
            "measured": {"cycles": round(1000 * float(row["microseconds"]) * start["clock_ghz"])},
        }
        path = scratch / f"collective-{number}.json"
        path.write_text(json.dumps(document), encoding="utf-8")
        files[str(path)] = {"family": "{kind}, {topology} of {chips}".format_map(row), "group": path.name}

    return run_fit("t3k", cli, files, scratch)


def run_fit(chip: str, cli: str, files: dict[str, Json], scratch: Path) -> tuple[Json, list[Case]]:
    command = [cli, "fit", "--json", str(scratch / "start.json"), *files, "-o", str(scratch / "fitted.json")]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    cases = [
        Case(chip, files[row["file"]]["family"], files[row["file"]]["group"], row["measured"], row["held_out"])
        for row in report["cases"]
    ]
    return json.loads((scratch / "fitted.json").read_text(encoding="utf-8")), cases


def summarise(cases: list[Case]) -> tuple[float, float]:
    deciles = quantiles([case.error for case in cases], n=10, method="inclusive")
    return deciles[4], deciles[8]


def rank_pairs(cases: list[Case]) -> list[bool]:
    """For each two ways to move the same data that are more than 10% apart, whether the quicker is found."""
    ordered = sorted(cases, key=lambda case: (case.group, case.measured))
    return [
        quick.held_out < slow.held_out
        for _, group in groupby(ordered, key=lambda case: case.group)
        for quick, slow in combinations(group, 2)
        if slow.measured > 1.1 * quick.measured
    ]


def judge(cases: list[Case]) -> bool:
    traces = [case for case in cases if case.family == "trace"]
    others = [case for case in cases if case.family != "trace"]
    families = sorted({case.family for case in others})
    rows = {name: [case for case in others if case.family == name] for name in families}
    pairs = rank_pairs(others)

    print("| family | cases | median | 90th percentile |\n|---|---|---|---|")
    for name, row in (rows | {"all of these": others, "traces": traces}).items():
        if len(row) > 1:
            print("| {} | {} | {:.1f}% | {:.1f}% |".format(name, len(row), *summarise(row)))
    print(f"{sum(pairs)} of {len(pairs)} pairs are ranked right: {100 * sum(pairs) / len(pairs):.1f}%")

    errors = [*summarise(others), *summarise(traces)]
    within = all(error <= limit for error, limit in zip(errors, [5, 20, 4, 11.5], strict=True))
    return within and sum(pairs) >= 0.9 * len(pairs)


def judge_collectives(cases: list[Case]) -> bool:
    rows = {name: list(row) for name, row in groupby(cases, key=lambda case: case.family)}
    for name, row in (rows | {"all collectives": cases}).items():
        print("| {} | {} | {:.1f}% | {:.1f}% |".format(name, len(row), *summarise(row)))

    median, p90 = summarise(cases)
    return median <= 15 and p90 <= 35


def with_collectives(name: str, chip: str, fitted: Json, t3k: Json) -> Json:
    constants = {key: t3k[key] for key in OF_COLLECTIVES if chip == "wormhole" or key.endswith("_cycles")}
    errors = fitted["held_out_errors"] | (t3k["held_out_errors"] if name == "t3k" else {})
    others = {key: value for key, value in fitted.items() if key not in OF_COLLECTIVES}
    return others | constants | {"held_out_errors": errors}


def write_target(name: str, fitted: Json) -> None:
    """The constants are the end of a target's file, and the rest keeps its layout."""
    path = ROOT / f"data/targets/{name}.json"
    head = path.read_text(encoding="utf-8").partition('  "link_bytes_per_cycle"')[0]
    banks, rest = re.split(r'(?=  "tiles")', head)
    banks = re.sub(r'(?<="bytes_per_cycle": )[\d.]+', str(fitted["memories"][0]["bytes_per_cycle"]), banks)
    keys = [key for key in first_guess(0) | OF_COLLECTIVES if key in fitted]
    constants = "".join(f'  "{key}": {fitted[key]},\n' for key in keys)
    errors = ",\n".join(f'    "{kind}": {json.dumps(row)}' for kind, row in fitted["held_out_errors"].items())
    path.write_text(f'{banks}{rest}{constants}  "held_out_errors": {{\n{errors}\n  }}\n}}\n', encoding="utf-8")


def draw(cases: list[Case]) -> str:
    def offset(cycles: float) -> float:
        return round(80 * (log10(cycles) - 2), 1)

    series = {"Wormhole": "#1c71d8", "Blackhole": "#e66100", "Wormhole traces": "#000000"}
    parts = ['<rect width="560" height="520" fill="#fff"/><g transform="translate(100 460)">']
    for power, label in enumerate(["100", "1,000", "10,000", "100,000", "1 million", "10 million"]):
        at = 80 * power
        parts.append(f'<path d="M{at} 0V-430M0 {-at}H430" stroke="#ddd"/>')
        parts.append(f'<text x="{at}" y="20" text-anchor="middle">{label}</text>')
        parts.append(f'<text x="-8" y="{4 - at}" text-anchor="end">{label}</text>')
    parts.append('<path d="M0 0L430 -430" stroke="#888"/>')
    parts.append('<text x="215" y="45" text-anchor="middle">Measured cycles</text>')
    parts.append('<text transform="rotate(-90)" x="215" y="-80" text-anchor="middle">Estimate, held out</text>')
    for case in cases:
        colour = series["Wormhole traces" if case.family == "trace" else case.chip.title()]
        x, y = offset(case.measured), -offset(case.held_out)
        parts.append(f'<circle cx="{x}" cy="{y}" r="2" fill="{colour}" fill-opacity=".6"/>')
    for row, (label, colour) in enumerate(series.items()):
        parts.append(f'<circle cx="20" cy="{20 * row - 384}" r="4" fill="{colour}"/>')
        parts.append(f'<text x="30" y="{20 * row - 380}">{label}</text>')
    head = '<svg xmlns="http://www.w3.org/2000/svg" width="560" height="520" style="font: 13px sans-serif">'
    return "\n".join([head, *parts, "</g></svg>\n"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="the siteplan-cli to run")
    parser.add_argument("--every", type=int, default=1, help="take only one group of cases in so many")
    parser.add_argument("--decode", action="store_true", help="fit the constants of a model's decode step")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    data = Path(os.environ.get("SITEPLAN_TEST_DATA", ROOT.parent / "shared/data"))
    if not data.is_dir():
        print("The optional test data is absent.")
        return SKIPPED

    if arguments.decode:
        with tempfile.TemporaryDirectory() as scratch:
            constants, runs = fit_decode.fit(arguments.cli, data, Path(scratch))
        if arguments.write:
            fit_decode.write(constants, runs)
        return 0 if fit_decode.judge(runs) else 1

    with tempfile.TemporaryDirectory() as scratch:
        fits = {chip: fit(chip, arguments.cli, data, arguments.every, Path(scratch)) for chip in FAMILIES}
        t3k, collectives = fit_collectives(arguments.cli, data, fits["wormhole"][0], Path(scratch))
    cases = [case for _, of_chip in fits.values() for case in of_chip]

    if arguments.write:
        for chip, names in FAMILIES.items():
            for name in names:
                fitted = fits[chip][0] | {key: fits["wormhole"][0][key] for key in OF_TRACES}
                write_target(name, with_collectives(name, chip, fitted, t3k))
        (ROOT / "docs/images/accuracy.svg").write_text(draw(cases), encoding="utf-8")
    return 0 if all([judge(cases), judge_collectives(collectives)]) else 1


if __name__ == "__main__":
    sys.exit(main())
