"""One scorer for every year and mode, and the statistics built on its outcomes."""
