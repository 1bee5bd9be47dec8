"""A linking campaign's runs, scored against its gold standard as it stands."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from annotator.campaigns.models import Campaign
from assessment.linking.gold import GoldState, Linked, gold_links, gold_state, linked_queries
from assessment.methods.links import LinkScore, LinkScorer
from core.downloads import Download, csv_download
from core.faults import Missing


@dataclass(frozen=True)
class Comparison:
    """Wilcoxon's test against the baseline, on the `entities` whose accuracy differs."""

    entities: int
    p: float | None
    reason: str


@dataclass(frozen=True)
class RunScore:
    name: str
    score: LinkScore
    comparison: Comparison | None


@dataclass(frozen=True)
class LinkScores:
    gold: GoldState
    baseline: str
    runs: list[RunScore]


def link_scores(
    campaign: Campaign, baseline: str = "", linked: dict[str, Linked] | None = None
) -> LinkScores:
    """Best first. Each run is tested against `baseline`, by default the best."""
    from assessment.methods.scoring.significance import wilcoxon

    linked = linked or linked_queries(campaign)
    scorer = LinkScorer(gold_links(linked))
    runs = dict(campaign.link_runs.values_list("name", "links"))
    if baseline and baseline not in runs:
        raise Missing(f"There is no run named {baseline}.")
    scores = {name: scorer.score(links) for name, links in runs.items()}
    ranked = sorted(scores, key=lambda name: -scores[name].overall.correct)
    baseline = baseline or next(iter(ranked), "")
    base = scorer.by_entity(runs.get(baseline, {}))

    def compared(name: str) -> Comparison | None:
        if name == baseline:
            return None
        pairs = zip(scorer.by_entity(runs[name]), base, strict=True)
        test = wilcoxon([ours - theirs for ours, theirs in pairs])
        return Comparison(test.pairs, test.p, test.reason)

    rows = [RunScore(name, scores[name], compared(name)) for name in ranked]
    return LinkScores(gold_state(linked), baseline, rows)


def scores_csv(filename: str, runs: Sequence[RunScore]) -> Download:
    header = ["run", "group", "queries", "correct", "entities", "accuracy", "macro_accuracy"]
    header += ["b3_plus_precision", "b3_plus_recall", "b3_plus_f1"]
    rows: list[list[object]] = []
    for run in runs:
        score = run.score
        rows.append([run.name, "all", *astuple(score.overall), *astuple(score.b3_plus)])
        for parts in (score.by_link, score.by_type, score.by_genre):
            rows += [[run.name, group, *astuple(part)] for group, part in parts.items()]
    return csv_download(filename, header, rows)
