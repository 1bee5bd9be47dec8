import os

# As in the servers, whose settings are read before NumPy is.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
