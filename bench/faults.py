"""Plants faults in right programs, and counts how many `referee check` catches and how soon.

Usage: faults.py REFEREE [PROBLEM...]. It fails if a right program is refused. The faults that
harmless.txt lists change no answer within the limits, and are left out.
"""

import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

SOLUTIONS = Path(__file__).parent / "baselines" / "solutions"
COMPARISONS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": ">=", "!=": ">"}
# What the first catches was met by a test and changed no answer.
FLAGS = ["--sanitize", "--unproved"]
NARROWER = {"long long": "int", "long double": "float", "int": "short"}


@dataclass(frozen=True)
class Kind:
    name: str
    most: int  # in one program
    pattern: str
    replacement: Callable[[str], str]


KINDS = [
    Kind("comparison", 2, r"(?<= )(?:[<>]=?|[=!]=)(?= )", COMPARISONS.__getitem__),
    Kind("constant", 2, r"(?<=[ (])\d+\b", lambda number: str(int(number) + 1)),
    Kind(
        "narrower type",
        2,
        r"\b(?:long long|long double|int)(?= (?!main|cases)\w)",
        NARROWER.__getitem__,
    ),
    Kind("short array", 1, r"(?<=\[)\d+5(?=\])", lambda size: str(int(size) * 9 // 10)),
    Kind("dropped case", 2, r"if \(.*\) (?:return .*|continue);", lambda _: "// dropped"),
    Kind("kept state", 1, r"^  (?=[a-z ]+(?:\[\d+\])? = (?:\d+|\{\});)", lambda _: "  static "),
]


@dataclass(frozen=True)
class Fault:
    kind: str
    line: int
    changed: str
    source: str


def faults_in(source: str, seed: str) -> Iterator[Fault]:
    chance = random.Random(seed)
    for kind in KINDS:
        if kind.name == "kept state" and "cases" not in source:
            continue
        places = list(re.finditer(kind.pattern, source, re.MULTILINE))
        for place in chance.sample(places, min(kind.most, len(places))):
            faulty = source[: place.start()] + kind.replacement(place[0]) + source[place.end() :]
            line = source.count("\n", 0, place.start())
            yield Fault(kind.name, line + 1, faulty.splitlines()[line].strip(), faulty)


def check(referee: str, problem: str, source: str, *flags: str) -> tuple[str, float]:
    """The verdict and the seconds, with nothing in the cache."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "program.cpp")
        path.write_text(source)
        start = time.monotonic()
        run = subprocess.run(
            [referee, "check", problem, path, "--json", *flags],
            env=os.environ | {"XDG_CACHE_HOME": folder},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            check=False,
        )
        return str(json.loads(run.stdout)["verdict"]), time.monotonic() - start


def main(referee: str, *chosen: str) -> int:
    listed = (SOLUTIONS / "harmless.txt").read_text().splitlines()
    harmless = {line.partition("  # ")[0] for line in listed}
    seconds: list[float] = []
    survivors: Counter[str] = Counter()
    errors = programs = 0
    for path in sorted(SOLUTIONS.glob("*.cpp")):
        problem = path.stem.replace("_", "/", 1)
        if chosen and problem not in chosen:
            continue
        programs += 1
        source = path.read_text()
        verdict, taken = check(referee, problem, source)
        print(f"{problem}: the right program gets {verdict} in {taken:.1f} s", flush=True)
        errors += verdict != "AC"
        for fault in faults_in(source, problem):
            name = f"{problem}:{fault.line}: {fault.changed}"
            if name in harmless:
                continue
            verdict, taken = check(referee, problem, fault.source)
            if verdict == "AC":
                flag = next(
                    (
                        each
                        for each in FLAGS
                        if check(referee, problem, fault.source, each)[0] != "AC"
                    ),
                    "no flag",
                )
                survivors[flag] += 1
                print(f"  survives ({fault.kind}; {flag} catches it) {name}", flush=True)
            elif verdict != "CE":
                seconds.append(taken)
    print(
        f"{programs} programs, {errors} refused. Caught {len(seconds)} of"
        f" {len(seconds) + survivors.total()} faults, in a median of"
        f" {statistics.median(seconds):.1f} s. Of the rest,",
        ", ".join(f"{flag} catches {count}" for flag, count in survivors.items()),
    )
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
