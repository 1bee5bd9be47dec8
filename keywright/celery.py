"""The Celery app. It has one task, which runs a `Job` row."""

import gc
import os
import warnings

from celery import Celery
from celery.exceptions import SecurityWarning
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "keywright.settings")

# This warns root of pickled messages, and ours are JSON.
warnings.filterwarnings("ignore", category=SecurityWarning)

app = Celery("keywright")
app.conf.update(
    task_ignore_result=True,
    # The database, not the broker, remembers jobs: a worker sends lost ones again. So a broker
    # that is down must fail at once and not hold up the request that started the job.
    task_publish_retry=False,
    broker_connection_timeout=1,
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
)
if settings.REDIS_URL:
    app.conf["broker_url"] = settings.REDIS_URL
    app.conf.broker_transport_options = {"socket_connect_timeout": 1, "max_retries": 0}
else:
    folder = settings.KEYWRIGHT_HOME / "broker"
    (folder / "messages").mkdir(parents=True, exist_ok=True)
    app.conf["broker_url"] = "filesystem://localhost//"
    app.conf.broker_transport_options = {
        "data_folder_in": str(folder / "messages"),
        "data_folder_out": str(folder / "messages"),
        "control_folder": str(folder / "control"),
        "polling_interval": 0.1,
    }


@app.task(name="keywright.run_job")
def run_job(job_id: int) -> None:
    from core.jobs import runner

    runner.run_job(job_id)
    # Or the next job starts on top of this one's garbage.
    gc.collect()
