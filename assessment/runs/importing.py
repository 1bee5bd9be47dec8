"""Checking run files against a campaign, and pooling them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from annotator.campaigns.access import job_actor
from annotator.campaigns.models import Campaign
from annotator.campaigns.queries import query_records
from annotator.kbp.records import Run
from annotator.kbp.runs import Finding, Severity, count_findings
from annotator.kbp.validation import validate_runs
from assessment.runs.actions import add_runs
from core.database import in_batches
from core.faults import BadInput, Fault
from core.jobs.actions import Outcome
from core.jobs.models import Job
from core.progress import Progress
from search.corpus.documents import raw_texts

DOCUMENTS_AT_ONCE = 500
GRAVEST_FIRST = tuple(Severity)


def check_runs(
    campaign: Campaign, paths: Sequence[Path], progress: Progress
) -> tuple[list[Run], list[Finding]]:
    """The lines that count, and the faults of all the files, gravest first.

    If any line is rejected, raises with them all.
    """

    def documents(cited: Collection[str]) -> Iterator[tuple[str, str]]:
        for batch in in_batches(cited, DOCUMENTS_AT_ONCE):
            yield from raw_texts(campaign.corpus_id, batch).items()

    queries = query_records(campaign)
    checked, warnings = validate_runs(paths, campaign.rules, queries, documents, progress)
    findings = [Finding(Severity.TOLERATED, warning) for warning in warnings]
    findings += [finding for one in checked for finding in one.findings]
    findings.sort(key=lambda finding: GRAVEST_FIRST.index(finding.severity))
    if findings and findings[0].severity is Severity.REJECTED:
        raise BadInput(labelled(findings))
    # No assessor's time goes to a line that counts for nothing.
    scored = campaign.rules.scored_slots(queries)
    runs = [
        run._replace(responses=[given for given in run.responses if given.answer[:2] in scored])
        for run, _ in checked
    ]
    progress(0, None, "Pooling")
    return runs, findings


def labelled(findings: Sequence[Finding]) -> list[Fault]:
    return [replace(fault, cause=f"{fault.cause} [{severity}]") for severity, fault in findings]


def import_runs_job(
    job: Job, progress: Progress, *, manual: bool, replace: bool, check_only: bool
) -> Outcome:
    actor = job_actor(job)
    runs, findings = check_runs(actor.campaign, job.paths, progress)
    if check_only:
        result = "Checked only; nothing was pooled."
    else:
        result = str(add_runs(runs, manual=manual, replace=replace, actor=actor))
    return Outcome(f"{result} Faults: {count_findings(findings)}.", labelled(findings))
