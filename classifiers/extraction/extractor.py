"""Entities by a BiLSTM-CRF, and the relations between them, from one shared reading."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from classifiers.extraction.annotations import Annotated, Relation, Span, layers
from classifiers.extraction.chances import Chances, best_thresholds, marked
from classifiers.extraction.crf import Crf
from classifiers.extraction.encoder import Encoder
from classifiers.extraction.network import Names, Network
from classifiers.extraction.options import Options
from classifiers.extraction.reader import Prepared
from classifiers.extraction.relations import PairScorer

NESTING = 2  # one CRF finds the outermost entities, and another those inside them
LONGEST_ENTITY = 32  # units
NEGLIGIBLE = 0.1


class Extractor(Network):
    thresholds: Tensor  # for an entity and for a relation

    def __init__(self, names: Names, encoder: Encoder | None, options: Options) -> None:
        super().__init__(names, encoder, options)
        width, kinds = self.reader.width, names["entities"]
        self.crfs = [Crf(width, kinds) for _ in range(NESTING)]
        self.taggers = nn.ModuleList(self.crfs)
        self.pairs = PairScorer(width, kinds, len(names["relations"]), options.dropout)
        self.register_buffer("thresholds", torch.tensor([0.5, 0.35]))

    @staticmethod
    def labels(texts: Sequence[Annotated]) -> Names:
        return {
            "entities": sorted({span.kind for text in texts for span in text.entities}),
            "relations": sorted({found.kind for text in texts for found in text.relations}),
        }

    def loss(self, batch: Sequence[Prepared]) -> Tensor:
        states, mask = self.reader(batch)
        texts = [prepared.text for prepared in batch]
        nested = [layers(map(text.in_units, text.entities), NESTING) for text in texts]
        losses = [
            crf.loss(states, mask, spans)
            for crf, spans in zip(self.crfs, zip(*nested, strict=True), strict=True)
        ]
        for text, read in zip(texts, states, strict=True):
            if spans := list(text.entities):
                logits = self.pairs(
                    read, text, [text.in_units(span) for span in spans], read.new_ones(len(spans))
                )
                wanted = torch.zeros_like(logits)
                for head, kind, tail in text.relations:
                    relation = self.names["relations"].index(kind)
                    wanted[spans.index(head), spans.index(tail), relation] = 1
                losses.append(nn.BCEWithLogitsLoss(reduction="sum")(logits, wanted))
        return torch.stack(losses).sum()

    def validate(self, texts: Sequence[Prepared]) -> float:
        """Also sets the thresholds that suit these texts."""
        quality, least = best_thresholds(
            [prepared.text for prepared in texts], self._chances(texts)
        )
        self.thresholds.copy_(torch.tensor(least))
        return quality

    def extract(self, texts: Sequence[Annotated]) -> list[Annotated]:
        """The texts with the entities and relations that were found in place of their own."""
        return marked(texts, self.chances(texts), self.thresholds.tolist())

    def chances(self, texts: Sequence[Annotated]) -> list[Chances]:
        passages = [
            (row, start, passage)
            for row, text in enumerate(texts)
            for start, passage in text.passages(self.options.longest)
        ]
        found = self._chances(self.reader.prepare([passage for *_, passage in passages]))
        whole = [Chances({}, {}) for _ in texts]
        for (row, start, _), (entities, relations) in zip(passages, found, strict=True):
            whole[row].entities.update({one.moved(start): p for one, p in entities.items()})
            whole[row].relations.update({one.moved(start): p for one, p in relations.items()})
        return whole

    @torch.no_grad()
    def _chances(self, texts: Sequence[Prepared]) -> list[Chances]:
        found = {}
        for rows, states, mask in self.batches(texts):
            spans = torch.stack(
                [crf.chances(states, mask, LONGEST_ENTITY) for crf in self.crfs]
            ).sum(0)
            for at, row in enumerate(rows):
                found[row] = self._related(texts[row].text, states[at], spans[at].clamp(max=1))
        return [found[row] for row in range(len(texts))]

    def _related(self, text: Annotated, states: Tensor, spans: Tensor) -> Chances:
        """A relation is no likelier than either of its entities."""
        likely = spans >= NEGLIGIBLE
        candidates = [
            Span(start, start + more + 1, self.names["entities"][kind])
            for start, more, kind in likely.nonzero().tolist()
        ]
        if not candidates:
            return Chances({}, {})
        chances, placed = spans[likely], [text.in_characters(span) for span in candidates]
        pairs = self.pairs(states, text, candidates, chances).sigmoid()
        pairs *= torch.minimum(chances[:, None], chances)[..., None]
        relations = {
            Relation(placed[head], self.names["relations"][kind], placed[tail]): float(
                pairs[head, tail, kind]
            )
            for head, tail, kind in (pairs >= NEGLIGIBLE).nonzero().tolist()
            if placed[head][:2] != placed[tail][:2]
        }
        return Chances(dict(zip(placed, chances.tolist(), strict=True)), relations)
