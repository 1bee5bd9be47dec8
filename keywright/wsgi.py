import gc

from django.core.handlers.wsgi import WSGIHandler

from keywright.loading import load_program

load_program()
application = WSGIHandler()

# At the jobs' threshold, the garbage of thousands of requests would pile up before a collection.
gc.set_threshold(10_000)
