"""Keywright, Label Studio and doccano, one after another, on the same invented tasks.

Each needs an environment of its own, in one folder outside the checkout:

    python -m venv PEERS/keywright && PEERS/keywright/bin/pip install -r requirements.txt
    python -m venv PEERS/label-studio && PEERS/label-studio/bin/pip install label-studio==1.23.2
    python -m venv PEERS/doccano && PEERS/doccano/bin/pip install doccano==1.8.4 \\
        'marshmallow<4' 'setuptools<80' 'numpy<2'
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.peers.doccano import Doccano
from benchmarks.peers.keywright import Keywright
from benchmarks.peers.label_studio import LabelStudio
from benchmarks.peers.measuring import Measured, measure
from benchmarks.peers.work import Tool, invent_tasks

Figure = Callable[[Measured], float]


def milliseconds(percentile: int, *operations: str) -> Figure:
    return lambda measured: sum(
        1000 * float(np.percentile(measured.seconds.get(operation, [0]), percentile))
        for operation in operations
    )


# Less is better in each, and 0 means that the tool was not measured on it.
FIGURES: dict[str, Figure] = {
    "save a judgment and get the next, median (ms)": milliseconds(50, "judge"),
    "the same, 95th percentile (ms)": milliseconds(95, "judge"),
    "the same, and mark it done, median (ms)": milliseconds(50, "judge", "mark done"),
    "key press to next item drawn, median (ms)": milliseconds(50, "key press"),
    "import the rows (ms)": milliseconds(50, "import"),
    "import the rows and their documents (ms)": milliseconds(50, "import", "import text"),
    "export (ms)": milliseconds(50, "export"),
    "find tasks by text, median (ms)": milliseconds(50, "find"),
    "keys for a judgment": lambda measured: measured.keys,
    "script on the work page (KB)": lambda measured: measured.script_bytes / 1000,
    "peak memory (MB)": lambda measured: measured.peak_bytes / 1e6,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peers", type=Path, help="without it, Keywright runs alone")
    parser.add_argument("--alone", action="store_true", help="leave the peers out")
    parser.add_argument("--tasks", type=int, default=20_000)
    parser.add_argument("--repeats", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    tasks = invent_tasks(options.tasks, options.seed)

    peers = options.peers and options.peers.resolve()
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        tools: list[Tool] = [Keywright(peers and peers / "keywright", Path(scratch, "keywright"))]
        if peers and not options.alone:
            tools.append(LabelStudio(peers / "label-studio", Path(scratch, "label-studio")))
            tools.append(Doccano(peers / "doccano", Path(scratch, "doccano")))
        for tool in tools:
            print(f"Measuring {tool.name}", file=sys.stderr)
            results[tool.name] = measure(tool, tasks, options.repeats)

    print("|", " | ".join(["", *results, "best peer / Keywright"]), "|")
    for label, figure in FIGURES.items():
        ours, *theirs = map(figure, results.values())
        best = min(filter(None, theirs), default=0)
        cells = [f"{value:,.1f}" if value else "" for value in (ours, *theirs, best / ours)]
        print("|", " | ".join([label, *cells]), "|")


if __name__ == "__main__":
    main()
