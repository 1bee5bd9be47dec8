from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import asdict
from pathlib import Path
from typing import Any

from annotator.kbp.arguments import add_task_arguments, read_task
from annotator.kbp.keys import read_key
from annotator.kbp.queries import read_queries
from annotator.kbp.records import KeyRow, Query
from annotator.kbp.rules import YEARS, Rules, rules_for
from annotator.kbp.runs import read_runs, run_name
from assessment.methods.ordering import fixed
from assessment.methods.ordering.curves import curves
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.plan import LARGEST_SAMPLE_SHARE, ORDERS, Plan
from assessment.methods.ordering.pool import Pool
from assessment.methods.ordering.replay import judgments_to, replay, switches, truth_of
from assessment.methods.ordering.results import CURVE_AXES, CURVE_TITLE, Curve
from core.commands import FileCommand
from core.faults import Refused

TRAINING = ("train_rules", "train_queries", "train_key", "train_runs")
COLOURS = ("#0f6b68", "#c76a12", "#3d64c4", "#b83a6b", "#6f8a17", "#7d50b8", "#6b7477", "#8c5a3a")


def sample_share(text: str) -> float:
    if not 0 <= float(text) <= LARGEST_SAMPLE_SHARE:
        raise ArgumentTypeError(f"give a share from 0 to {LARGEST_SAMPLE_SHARE}")
    return float(text)


class Command(FileCommand):
    help = "Judge a pool again from its key, and count the judgments that an order needs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add_task_arguments(parser)
        add("--key", required=True, type=Path)
        add("--order", default="model", choices=ORDERS)
        add("--sample", default=0, type=sample_share, metavar="SHARE", help="mix in a sample")
        add("--seed", default=0, type=int, help="of the sample")
        add("--chart", type=Path, metavar="FILE.svg", help="draw every order's curve")
        add("--manual", default=[], action="append", type=Path, help="a manual run, for the chart")
        add = parser.add_argument_group("the fixed model's training data").add_argument
        add("--train-rules", type=int, choices=YEARS)
        add("--train-queries", type=Path, metavar="FILE")
        add("--train-key", type=Path, metavar="KEY")
        add("--train-runs", type=Path, nargs="+", metavar="RUN")

    def handle(self, *args: Any, **options: Any) -> None:
        weights = self.train(options)
        rules, queries = read_task(options)
        whole, key = self.read(rules, queries, options["key"], options["runs"], options["manual"])
        pool = whole.without_manual_runs() if options["manual"] else whole
        truth = truth_of(pool, key)
        if truth.unlisted == pool.size:
            raise Refused(f"{options['key']} judges none of the responses of these runs.")
        if truth.unlisted:
            self.warn([f"{truth.unlisted:,} items are not in the key, and count as wrong."])
        plan = Plan(options["order"], options["sample"], options["seed"], weights)
        with self.progress() as progress:
            judged = replay(Features(pool), truth, plan, progress=progress)
            drawn = curves(whole, key, weights, progress) if options["chart"] else []
        costs = judgments_to(pool, judged, truth.classes)
        changes = {
            share: cost and switches(pool, judged.items[:cost]) for share, cost in costs.items()
        }
        result = {"items": pool.size, "classes": truth.classes, "judgments_to": costs}
        result |= {"order": plan.order, "switches_to": changes}
        if drawn:
            write_chart(drawn, options["chart"])
            result["curves"] = list(map(asdict, drawn))
        if options["json"]:
            return self.write_json(result)
        self.stdout.write(f"{pool.size:,} items, {truth.classes:,} classes, {plan.order} order")
        rows = {"judgments": costs, "changes of query": changes}
        rows |= {curve.name: curve.judgments_to for curve in drawn}
        cells = [[name, *map(as_cell, row.values())] for name, row in rows.items()]
        return self.write_table([["classes found", *(f"{share}%" for share in costs)], *cells])

    def read(
        self, rules: Rules, queries: list[Query], key: Path, runs: list[Path], manual: list[Path]
    ) -> tuple[Pool, list[KeyRow]]:
        rows, key_warnings = read_key(key, rules)
        given, run_warnings = read_runs([*runs, *manual], rules, queries)
        self.warn([*key_warnings, *run_warnings])
        if not any(run.responses for run in given[: len(runs)]):
            raise Refused("These runs give no response, so there is no pool.")
        return Pool(rules, queries, given, manual=set(map(run_name, manual))), rows

    def train(self, options: dict[str, Any]) -> fixed.Weights:
        given = [options[name] for name in TRAINING]
        if not any(given) and options["order"] != "fixed":
            return {}
        if not all(given):
            flags = ", ".join(f"--{name.replace('_', '-')}" for name in TRAINING)
            raise Refused(f"The fixed model learns from another key. Give all of {flags}.")
        year, queries, key, runs = given
        pool, rows = self.read(rules_for(year), read_queries(queries), key, runs, [])
        return fixed.train(Features(pool), truth_of(pool, rows).judged)


def as_cell(count: int | None) -> str:
    return "never" if count is None else f"{count:,}"


def write_chart(drawn: list[Curve], path: Path) -> None:
    """Unlike a page's chart, this one carries its own colours."""
    import pygal
    from pygal.style import Style

    across, up = CURVE_AXES
    chart = pygal.XY(title=CURVE_TITLE, x_title=across, y_title=up, show_dots=False, js=[])
    style = Style(
        colors=COLOURS, font_family="sans-serif", stroke_width=2, guide_stroke_color="#ddd"
    )
    chart.config(
        style=style, legend_at_bottom=True, truncate_legend=-1, max_scale=8, margin_bottom=40
    )
    for curve in drawn:
        chart.add(curve.name, curve.points)
    try:
        path.write_bytes(chart.render())
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from error
