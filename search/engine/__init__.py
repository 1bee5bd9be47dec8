"""The index, the query language and highlighting, in plain Python.

Nothing is imported here: `index`, `store` and `parser` load Tantivy or Whoosh, and a process that
never searches should not pay for them.
"""
