"""Telling a full disk or an absent database from a fault in the program."""

import errno
import logging
import os

from django.db import InterfaceError, OperationalError

from core.faults import Unavailable

logger = logging.getLogger(__name__)

# SQLite has its own words. PostgreSQL and Tantivy quote the system's.
FULL_DISK = ("database or disk is full", os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT))


def outage_behind(error: Exception) -> Unavailable | None:
    if any(words in str(error) for words in FULL_DISK):
        outage = Unavailable("The server's disk is full, so this was not saved. Free some space.")
    elif isinstance(error, OperationalError | InterfaceError):
        outage = Unavailable("The database is not available, so this was not saved.")
    else:
        return None
    logger.error("%s %s", type(error).__name__, error)
    return outage
