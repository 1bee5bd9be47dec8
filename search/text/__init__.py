"""A raw document as people read it.

Every span here is a pair of code-point offsets into the raw document, with the end included.
"""

from search.text.reading import Block, Reading, reading_view, sentence_around, window
from search.text.shown import Run, Shown, Span, collapse, shown_text

__all__ = [
    "Block",
    "Reading",
    "Run",
    "Shown",
    "Span",
    "collapse",
    "reading_view",
    "sentence_around",
    "shown_text",
    "window",
]
