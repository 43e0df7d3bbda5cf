"""Words and their parts of speech by one BiLSTM-CRF, and a dependency tree over them."""

from collections.abc import Sequence

import torch
from torch import Tensor

from classifiers.extraction import scoring
from classifiers.extraction.annotations import Annotated, Span, Word
from classifiers.extraction.crf import Crf
from classifiers.extraction.encoder import Encoder, padded_with_mask
from classifiers.extraction.network import Names, Network
from classifiers.extraction.options import Options
from classifiers.extraction.reader import BiLstm, Prepared
from classifiers.extraction.trees import TreeScorer

OPTIONS = Options(rate=3e-3, epochs=12)


class Parser(Network):
    def __init__(self, names: Names, encoder: Encoder | None, options: Options) -> None:
        super().__init__(names, encoder, options)
        width = self.reader.width
        self.tagger = Crf(width, names["tags"], covering=True)
        self.over_words = BiLstm(2 * width, options.hidden)
        self.trees = TreeScorer(width, len(names["labels"]), options.order, options.dropout)

    @staticmethod
    def labels(texts: Sequence[Annotated]) -> Names:
        words = [word for text in texts for word in text.words]
        return {
            "tags": sorted({word.span.kind for word in words}),
            "labels": sorted({word.label for word in words}),
        }

    @staticmethod
    def readable(texts: Sequence[Annotated], options: Options) -> list[Annotated]:
        """A tree cannot be cut, nor learned where a word ends inside a unit, as in 3|4."""
        return [
            text
            for text in texts
            if text.words and {word.span.end for word in text.words} <= {e for _, e in text.units}
        ]

    def _word_states(self, states: Tensor, spans: list[list[Span]]) -> list[Tensor]:
        ends = [
            torch.cat([read[[s.start for s in words]], read[[s.end - 1 for s in words]]], -1)
            for read, words in zip(states, spans, strict=True)
        ]
        read = self.reader.dropout(self.over_words(*padded_with_mask(ends, states.device)))
        return [row[: len(words)] for row, words in zip(read, spans, strict=True)]

    def loss(self, batch: Sequence[Prepared]) -> Tensor:
        states, mask = self.reader(batch)
        texts = [prepared.text for prepared in batch]
        spans = [[text.in_units(word.span) for word in text.words] for text in texts]
        losses = [self.tagger.loss(states, mask, spans)]
        for text, words in zip(texts, self._word_states(states, spans), strict=True):
            labels = [self.names["labels"].index(word.label) for word in text.words]
            losses.append(self.trees.loss(words, [word.head for word in text.words], labels))
        return torch.stack(losses).sum()

    def validate(self, texts: Sequence[Prepared]) -> float:
        wanted = [prepared.text for prepared in texts]
        return scoring.score(scoring.labelled_arcs, wanted, self._parsed(texts)).f1

    def parse(self, sentences: Sequence[str]) -> list[Annotated]:
        texts = [Annotated(sentence) for sentence in sentences]
        parsed = iter(self._parsed(self.reader.prepare([text for text in texts if text.units])))
        return [next(parsed) if text.units else text for text in texts]

    @torch.no_grad()
    def _parsed(self, texts: Sequence[Prepared]) -> list[Annotated]:
        parsed = {}
        for rows, states, mask in self.batches(texts):
            cut = self.tagger.best(states, mask)
            for row, spans, read in zip(rows, cut, self._word_states(states, cut), strict=True):
                text = texts[row].text
                words = [
                    Word(text.in_characters(span), head, self.names["labels"][label])
                    for span, head, label in zip(spans, *self.trees.best(read), strict=True)
                ]
                parsed[row] = Annotated(text.text, words=words)
        return [parsed[row] for row in range(len(texts))]
