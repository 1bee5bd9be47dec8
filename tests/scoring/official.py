"""The official scorers' results for the real runs."""

import csv

import pytest

from assessment.methods.scoring.tally import FIGURES

MODES = {
    2012: ("official", "anydoc"),
    2013: ("official", "anydoc", "ignoreoffsets"),
    2014: ("official", "anydoc", "ignoreoffsets"),
}


def real_files(shared, year):
    """Queries, key and runs."""
    folder = shared / f"kbp/sf{year}"
    return next(folder.glob("queries.xml*")), folder / "key.tsv.gz", sorted(folder.glob("runs/*"))


def expected_scores(shared, year, mode):
    with (shared / "kbp/expected_scores.tsv").open() as table:
        return {
            row["run_file"].removesuffix(".gz"): pytest.approx(
                {name: float(row[name]) for name in FIGURES}, abs=1e-6, rel=0
            )
            for row in csv.DictReader(table, delimiter="\t")
            if (row["year"], row["mode"]) == (str(year), mode)
        }
