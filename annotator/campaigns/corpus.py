"""Bringing documents into a campaign's corpus."""

from annotator.campaigns.access import job_actor
from core.jobs.actions import Outcome
from core.jobs.models import Job
from core.progress import Progress


def import_corpus_job(job: Job, progress: Progress) -> Outcome:
    from search.corpus.importing import import_corpus

    actor = job_actor(job)
    imported = import_corpus(actor.campaign.corpus, job.paths, progress)
    actor.log("corpus.imported", added=imported.added, known=imported.known)
    return Outcome(str(imported), imported.warnings)
