"""Telling a full disk or an absent database from a fault in the program."""

import errno
import logging
import os

from django.db import DatabaseError, InterfaceError, OperationalError

from core.faults import Unavailable

logger = logging.getLogger(__name__)

# SQLite has its own words. PostgreSQL and Tantivy quote the system's.
FULL_DISK = ("database or disk is full", os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT))
DAMAGED = ("file is not a database", "database disk image is malformed")


def outage_behind(error: BaseException) -> Unavailable | None:
    if any(words in str(error) for words in FULL_DISK):
        outage = Unavailable("The server's disk is full", "Free some space.")
    elif isinstance(error, DatabaseError) and str(error) in DAMAGED:
        outage = Unavailable("The database file is damaged", "Restore a backup into a new home.")
    elif isinstance(error, OperationalError | InterfaceError):
        outage = Unavailable("The database is not available")
    else:
        return None
    logger.error("%s %s", type(error).__name__, error)
    return outage
