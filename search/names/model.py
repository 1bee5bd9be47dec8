"""A trained name tagger, from a model hub or a folder. It needs the `tagger` extra."""

from core.faults import Refused
from search.names.mentions import Mention

SUGGESTED_MODEL = "dslim/bert-base-NER"
# The labels of CoNLL and of OntoNotes. CoNLL has no GPE, and most of its LOC names are one.
TYPES = {"PER": "PER", "PERSON": "PER", "ORG": "ORG", "GPE": "GPE", "LOC": "GPE"}
# Tokens shared by the windows of a long document, so that no name is cut in two.
WINDOW_OVERLAP = 32


class ModelTagger:
    def __init__(self, model: str) -> None:
        try:
            from transformers import pipeline
        except ImportError as error:
            raise Refused(
                "A tagger model needs the extra: pip install 'keywright[tagger]'. "
                "Name no model to tag with KB names and capitalised phrases."
            ) from error
        try:
            self._pipeline = pipeline(
                "token-classification",
                model=model,
                aggregation_strategy="first",
                stride=WINDOW_OVERLAP,
                trust_remote_code=False,
            )
        except (OSError, ValueError) as error:
            raise Refused(f"The tagger model {model} cannot be loaded: {error}") from error
        labels = self._pipeline.model.config.id2label.values()
        if not any(label.rpartition("-")[2] in TYPES for label in labels):
            raise Refused(f"The model {model} does not tag people, organizations or places.")
        self.description = f"the model {model}"

    def tag(self, text: str) -> list[Mention]:
        if not text.strip():
            return []
        mentions: list[Mention] = []
        for found in self._pipeline(text):
            if kind := TYPES.get(found["entity_group"]):
                start, last = found["start"], mentions[-1] if mentions else None
                # Models often begin a second name at a surname.
                if last and last.entity_type == kind and text[last.end : start] == " ":
                    start = mentions.pop().start
                mentions.append(Mention(start, found["end"], kind))
        return mentions
