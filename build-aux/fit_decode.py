"""The part of fit-targets.py that fits the constants of a decode step, over several targets at once.

Every time comes from `siteplan-cli cost`. It is linear in each constant, so one probe gives each slope.
"""

import csv
import json
import re
import subprocess
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from statistics import median, quantiles

Constants = dict[str, float]

ROOT = Path(__file__).resolve().parent.parent

# Round numbers, so that a fit owes nothing to an earlier one.
START: Constants = {"operation_cycles": 1e4, "attention_cycles": 4, "token_cycles": 4e6, "sampling_cycles": 1}
OF_HOST = ["token_cycles", "sampling_cycles"]

# A Galaxy's software takes far longer over a layer, so it gets its own time for an operation.
BOARDS = ["n150", "n300", "t3k"]
RACKS = ["galaxy", "galaxy-torus"]
BLACKHOLES = ["blackhole", "p100", "p150"]

# As in siteplan-cli fit: errors below it count by their square, and larger ones by their size.
LOSS_KNEE = 0.03


@dataclass
class Run:
    row: dict[str, str]
    document: Path
    dimensions: str  # the text of a multimodal model is often another model, and is held out with it
    cycles: float  # measured
    at_start: float = 0
    slopes: Constants = field(default_factory=dict)
    held_out: float = 0

    @property
    def formats(self) -> str:
        return ",".join(self.row[f"{part}_format"] for part in ["attention", "mlp_up", "mlp_down", "kv"])

    @property
    def error(self) -> float:
        """Of the rate, in per cent."""
        return 100 * (self.cycles / self.held_out - 1)


def target_path(name: str) -> Path:
    return ROOT / f"data/targets/{name}.json"


def get_clock(name: str) -> float:
    return float(json.loads(target_path(name).read_text("utf-8"))["clock_ghz"])


def estimate(cli: str, run: Run, constants: Constants) -> float:
    target = run.document.with_name("probe.json")
    stated = json.loads(target_path(run.row["target"]).read_text("utf-8"))
    target.write_text(json.dumps(stated | constants), "utf-8")
    command = [cli, "cost", "--json", str(run.document), "--target", str(target)]
    return float(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["cycles"])


def prepare(cli: str, row: dict[str, str], data: Path, document: Path) -> Run:
    run = Run(row, document, "", 1e9 * get_clock(row["target"]) / float(row["tokens_per_second_per_user"]))
    options = [f"--{key}={row[key]}" for key in ["target", "batch", "context"]]
    options += [f"--config={data}/models/{row['model']}.json", f"--formats={run.formats}"]
    subprocess.run([cli, "new", "transformer", *options, "-o", str(document)], check=True)

    config = json.loads(document.read_text("utf-8"))["generated"]["options"]["config"]
    run.dimensions = json.dumps(config | {"_name_or_path": None})
    run.at_start = estimate(cli, run, START)
    for key, value in START.items():
        run.slopes[key] = (estimate(cli, run, START | {key: 1.1 * value}) - run.at_start) / (0.1 * value)
    return run


def solve(runs: list[Run], start: Constants, free: list[str]) -> Constants:
    """Reweighted least squares on relative errors, one constant at a time."""
    constants = dict(start)
    misses = [
        (run.at_start + sum(run.slopes[key] * (start[key] - START[key]) for key in START)) / run.cycles - 1
        for run in runs
    ]
    for key in free * 500:
        slopes = [run.slopes[key] / run.cycles for run in runs]
        pulls = [slope / max(abs(miss), LOSS_KNEE) for slope, miss in zip(slopes, misses, strict=True)]
        stiffness = sum(pull * slope for pull, slope in zip(pulls, slopes, strict=True))
        force = sum(pull * miss for pull, miss in zip(pulls, misses, strict=True))
        step = max(-force / stiffness, -constants[key]) if stiffness else 0
        constants[key] += step
        misses = [miss + step * slope for miss, slope in zip(misses, slopes, strict=True)]
    return {key: float(f"{value:.4g}") for key, value in constants.items()}


def fit_targets(runs: list[Run]) -> dict[str, Constants]:
    board = solve([run for run in runs if run.row["target"] in BOARDS], START, list(START))
    rack = solve([run for run in runs if run.row["target"] in RACKS], board, ["operation_cycles"])
    fits = {name: board for name in [*BOARDS, "wormhole"]} | {name: rack for name in RACKS}
    for name in BLACKHOLES:
        scale = get_clock(name) / get_clock("wormhole")
        fits[name] = board | {key: float(f"{board[key] * scale:.4g}") for key in OF_HOST}
    return fits


def fit(cli: str, data: Path, scratch: Path) -> tuple[dict[str, Constants], list[Run]]:
    rows = csv.DictReader((data / "models/decode.csv").read_text("utf-8").splitlines())
    runs = [prepare(cli, row, data, scratch / f"decode-{number}.json") for number, row in enumerate(rows)]
    for dimensions in {run.dimensions for run in runs}:
        fits = fit_targets([run for run in runs if run.dimensions != dimensions])
        for run in runs:
            if run.dimensions == dimensions:
                run.held_out = estimate(cli, run, fits[run.row["target"]])
    return fit_targets(runs), runs


def summarise(runs: list[Run]) -> dict[str, float]:
    errors = [abs(run.error) for run in runs]
    p90 = quantiles(errors, n=10, method="inclusive")[8]
    return {"cases": len(runs), "median": round(median(errors), 1), "p90": round(p90, 1)}


def rank_machines(runs: list[Run]) -> list[bool]:
    """For each two machines that ran the same step, whether the quicker is found."""
    return [
        (a.cycles < b.cycles) == (a.held_out < b.held_out)
        for a, b in combinations(runs, 2)
        if a.formats == b.formats and all(a.row[key] == b.row[key] for key in ["model", "batch", "context"])
    ]


def judge(runs: list[Run]) -> bool:
    print("| model | target | batch | context | formats | measured | estimated | error |\n" + "|---" * 8 + "|")
    for run in runs:
        rate = float(run.row["tokens_per_second_per_user"])
        cells = [run.row[key] for key in ["model", "target", "batch", "context"]]
        cells += [run.formats, f"{rate:.1f}", f"{rate * run.cycles / run.held_out:.1f}", f"{run.error:+.1f}%"]
        print("| " + " | ".join(cells) + " |")

    boards = [run for run in runs if run.row["target"] in BOARDS]
    for name in [*BOARDS, RACKS[0], "boards"]:
        own = [run for run in runs if run.row["target"] == name] or boards
        print(name, summarise(own), f"worst {max(abs(run.error) for run in own):.1f}")

    pairs = rank_machines(runs)
    print(f"{sum(pairs)} of {len(pairs)} pairs of machines are in the right order")
    errors = [abs(run.error) for run in boards]
    return median(errors) <= 12 and max(errors) <= 60 and sum(pairs) >= 0.85 * len(pairs)


def write(fits: dict[str, Constants], runs: list[Run]) -> None:
    """The errors are the end of a target's file, and the rest keeps its layout."""
    for name, constants in fits.items():
        text = re.sub(r',\n    "decode": .*', "", target_path(name).read_text("utf-8"))
        for key, value in constants.items():
            text = re.sub(rf'(?<="{key}": )[\d.]+', f"{value:.10g}", text)
        if own := [run for run in runs if run.row["target"] == name]:
            end = "\n  }\n}\n"
            text = text.removesuffix(end) + f',\n    "decode": {json.dumps(summarise(own))}{end}'
        target_path(name).write_text(text, "utf-8")
