"""What can be measured of an item before anybody judges it, in any year's pool."""

import re
from collections.abc import Iterable

import numpy as np
from numpy import log1p

from annotator.kbp.records import Answer, parse_spans
from annotator.kbp.slots import Slot, canonical_name
from assessment.methods.ordering import groups
from assessment.methods.ordering.fillers import normalised
from assessment.methods.ordering.groups import crossed, others, total, variety
from assessment.methods.ordering.passages import NO_GAP
from assessment.methods.ordering.pool import Pool

Columns = dict[str, np.ndarray]

_KIND_OF_FILLER = {
    "country": "countr",
    "state": "state",
    "city": ":cit",
    "date": ":date_",
    "person": "spouse|children|per:parents|siblings|other_family|top_members|founded_by",
}
_SENTENCE = 150
_MENTION = 30


def _kind_of_filler(slot: Slot) -> str:
    name = canonical_name(slot.name)
    return next((kind for kind, cue in _KIND_OF_FILLER.items() if re.search(cue, name)), name)


def _extent(column: str, answer: Answer) -> tuple[int, int, int, int]:
    """The first span's start and length, the number of spans, and their whole length."""
    spans = parse_spans(column, answer.docid)
    lengths = [abs(span.end - span.start) for span in spans]
    return (spans[0].start, lengths[0], len(spans), sum(lengths)) if spans else (0, 0, 0, 0)


def _rows(rows: Iterable[tuple[int, ...]], width: int) -> np.ndarray:
    """An array with one of these in each column, and no list of them on the way."""
    return np.fromiter(rows, np.dtype((np.int64, width))).T


def _extents(answers: Iterable[Answer], column: str) -> np.ndarray:
    return _rows((_extent(getattr(answer, column), answer) for answer in answers), 4)


def _standardised(values: np.ndarray) -> np.ndarray:
    """With mean 0 and variance 1 in its pool, so that weights carry to another."""
    return ((values - values.mean()) / (values.std() + 1e-6)).astype(np.float32)


class Traits:
    """The attributes are groupings and measures that several kinds of feature share."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        answers = pool.answers
        kinds = {name: _kind_of_filler(slot) for name, slot in pool.rules.slots.items()}
        self.kind = groups.numbered(kinds[answer.slot] for answer in answers)
        self.kind_text = crossed(self.kind, pool.text)
        self.query_text = crossed(pool.query, pool.text)
        self.slot_text = crossed(pool.slot, pool.text)
        self.query_document = crossed(pool.query, pool.document)
        self.slot_document = crossed(pool.query_slot, pool.document)
        self.filler_document = crossed(pool.filler, pool.document)
        self.filler_spans = _extents(answers, "filler_spans")
        self.sentence = crossed(self.query_document, self.filler_spans[0] // _SENTENCE)
        self.mention = crossed(self.filler_document, self.filler_spans[0] // _MENTION)
        self.team = pool.best_response(pool.response_team).astype(np.int64)
        self.votes = pool.votes(pool.filler)
        # A run whose fillers other teams repeat is likely to be a precise one.
        repeated = self.votes[pool.response_item] > 1
        agreed = np.bincount(pool.response_run, repeated, len(pool.runs))
        self.run_standing = (agreed + 0.5) / (pool.run_sizes + 1)
        team_standing = np.bincount(pool.run_team, self.run_standing) / np.bincount(pool.run_team)
        self.support = (pool.teams_in(pool.filler) @ team_standing)[pool.filler] + 0.01

        parts = (
            self._agreement,
            self._source,
            self._wording,
            self._provenance,
            self._rival_uses,
            self._text,
        )
        measures = {
            name: _standardised(values) for part in parts for name, values in part().items()
        }
        self.table = np.column_stack([*measures.values()])
        self.columns: Columns = dict(zip(measures, self.table.T, strict=True))

    def _agreement(self) -> Columns:
        pool, votes = self.pool, self.votes
        teams = pool.teams_in(pool.filler)
        lead = self.support / groups.highest(pool.query_slot, self.support)[pool.query_slot]
        slot_votes = pool.votes(pool.query_slot)
        return {
            "teams": log1p(votes),
            "one team": votes <= 1,
            "teams by standing": log1p(self.support),
            "runs": log1p(pool.runs_in(pool.filler).sum(axis=1)[pool.filler]),
            "teams, similar": log1p((pool.similar @ teams + teams).sign().sum(axis=1)[pool.filler]),
            "documents": log1p(variety(pool.filler, pool.document)),
            "teams, document": log1p(pool.votes(self.query_document)),
            "teams, document and filler": log1p(pool.votes(self.filler_document)),
            "teams, document and slot": log1p(pool.votes(self.slot_document)),
            "teams, sentence": log1p(pool.votes(self.sentence)),
            "teams, mention": log1p(pool.votes(self.mention)),
            "fillers in slot": log1p(variety(pool.query_slot, pool.filler)),
            "teams in slot": log1p(slot_votes),
            "share of slot": votes / np.maximum(slot_votes, 1),
            "lead": lead,
            "lead, single-valued": lead * pool.single,
            "single-valued": pool.single,
            "items of query": log1p(total(pool.query)),
            "agreement on query": total(pool.query, votes > 1) / total(pool.query),
            "fillers in document": log1p(variety(self.query_document, pool.filler)),
            "agreement on document": log1p(others(self.query_document, votes > 2)),
        }

    def _source(self) -> Columns:
        pool = self.pool
        confidence = pool.best_response(_confidence_ranks(pool))
        standing = pool.best_response(self.run_standing[pool.response_run])
        responses = np.bincount(pool.response_item, minlength=pool.size)
        team_runs = np.bincount(pool.run_team)[self.team]

        def agreement(grouping: np.ndarray) -> np.ndarray:
            own = crossed(self.team, grouping)
            return (others(own, self.votes > 1) + 0.5) / (total(own) + 1)

        return {
            "confidence": confidence,
            "confidence, filler": groups.highest(pool.filler, confidence)[pool.filler],
            "standing": standing,
            "standing, filler": groups.highest(pool.filler, standing)[pool.filler],
            "run size": log1p(pool.best_response(pool.run_sizes[pool.response_run])),
            "share of team": responses / team_runs,
            "share of team, filler": total(crossed(pool.filler, self.team), responses) / team_runs,
            "team agrees on query": agreement(pool.query),
            "team agrees on slot": agreement(pool.slot),
            "team's fillers": log1p(variety(crossed(self.team, pool.query_slot), pool.filler)),
        }

    def _wording(self) -> Columns:
        pool = self.pool
        names = {id: set(normalised(query.name).split()) for id, query in pool.queries.items()}
        counts = (
            (len(own := set(text.split())), len(name := names[answer.query]), len(own & name))
            for answer, text in zip(pool.answers, pool.texts, strict=True)
        )
        words, name_words, shared = _rows(counts, 3)
        return {
            "words": log1p(words),
            "characters": log1p([len(answer.filler) for answer in pool.answers]),
            "capital": np.array([answer.filler[:1].isupper() for answer in pool.answers]),
            "digit": np.array([any(map(str.isdigit, text)) for text in pool.texts]),
            "filler in name": shared / np.maximum(words, 1),
            "name in filler": shared / np.maximum(name_words, 1),
            "is the name": (shared == words) & (shared == name_words),
        }

    def _provenance(self) -> Columns:
        answers, queries = self.pool.answers, self.pool.queries
        start, length, spans, _ = self.filler_spans
        entity = _extents(answers, "entity_spans")
        justification = _extents(answers, "justification_spans")
        # Only the 2013 format locates the entity. Otherwise the justification's start stands in.
        offset = start - np.where(entity[2], entity[0], justification[0])
        return {
            "justification length": log1p(justification[3]),
            "justification too long": justification[3] > 4 * _SENTENCE,
            "justification spans": justification[2],
            "entity spans": entity[2],
            "filler spans": spans,
            "distance": log1p(abs(offset)),
            "no distance": abs(offset) < 2,
            "near": abs(offset) < 40,
            "filler follows": offset > 0,
            "place in document": log1p(start),
            "entity misfit": log1p(abs(entity[1] - [len(queries[a.query].name) for a in answers])),
            "filler misfit": log1p(abs(length - [len(a.filler) for a in answers])),
            "reference document": np.array([a.docid == queries[a.query].docid for a in answers]),
        }

    def _rival_uses(self) -> Columns:
        """A type check with no gazetteer: what else the pool takes this string to be."""
        pool = self.pool
        share = self.votes / total(pool.filler)
        as_this_kind = total(self.kind_text, share) - self.votes
        as_anything = total(pool.text, share) - self.votes
        best_slot = groups.highest(self.query_text, self.support)[self.query_text]
        return {
            "other slots": log1p(variety(self.query_text, pool.slot)),
            "other queries": log1p(variety(pool.text, pool.query)),
            "other queries, slot": log1p(variety(self.slot_text, pool.query)),
            "other queries, kind": log1p(variety(self.kind_text, pool.query)),
            "teams, any slot": log1p(pool.votes(self.query_text)),
            "teams, kind": log1p(pool.votes(self.kind_text)),
            "lead among slots": self.support / best_slot,
            "fits its kind": (as_this_kind + 0.5) / (as_anything + 1),
        }

    def _text(self) -> Columns:
        present, holds_filler, gap, _ = self.pool.passages
        if not present.any():
            return {}
        return {
            "document present": present,
            "document holds filler": holds_filler,
            "name nearby": gap != NO_GAP,
            "closeness of name": (gap != NO_GAP) / np.sqrt(np.maximum(gap, 1)),
        }


def _confidence_ranks(pool: Pool) -> np.ndarray:
    """Each response's place in its run, from 0 to 1, since every run has its own scale."""
    ranks = []
    for run in pool.runs:
        given = np.array([1.0 if r.confidence is None else r.confidence for r in run.responses])
        ordered = np.sort(given)
        middles = np.searchsorted(ordered, given) + np.searchsorted(ordered, given, "right")
        ranks.append(middles / max(2 * len(given), 1))
    return np.concatenate(ranks)
