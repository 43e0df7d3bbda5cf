"""The GCN as a classifier. Scoring a new text is three small sparse products."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from classifiers.base import Array, Progress, Split
from classifiers.gcn import network
from classifiers.gcn.graph import Corpus, Edges, adjacency, pmi
from classifiers.model import WEIGHTS, Card, Refitted
from classifiers.vectors import Rows, Vocabulary, Words, row_sums, scale, strongest, unit
from classifiers.words import Segmenter, units

# In a corpus of phrases, pieces of words are nodes too; in longer texts they crowd the window.
PHRASE = 6  # words in the usual text
# Short texts need even the words that no other text has; long or very many texts drown in them.
SHORT_TEXT, MANY_TEXTS = 40, 20_000


class TextGcn(Refitted):
    @dataclass(frozen=True)
    class Options:
        pretreatment: bool = True  # the domain dictionary, stop words and stems
        text_rank: bool = True
        pmi: bool = True
        hidden: int = 32
        window: int = 15
        neighbours: int = 10
        learning_rate: float = 0.04
        dropout: float = 0.5
        decay: float = 0.5
        smoothing: float = 0.1
        epochs: int = 80
        seed: int = 0

    def fit_splits(self, parts: Sequence[Split], progress: Progress) -> Array:
        texts = parts[0][0].texts
        usual = float(np.median([len(units(text)) for text in texts]))
        self._segment_with(pieces=usual <= PHRASE)
        self._least = 1 if usual <= SHORT_TEXT and len(texts) <= MANY_TEXTS else 2
        return super().fit_splits(parts, progress)

    def _segment_with(self, pieces: bool) -> None:
        self.pieces = pieces
        self._segment = Segmenter(self.dictionary, self.options.pretreatment, pieces)

    def read(self, texts: Sequence[str]) -> Sequence[Words]:
        return [self._segment(text) for text in texts]

    def _learn(self, readings: Sequence[Any], targets: Array, progress: Progress) -> None:
        vocabulary = Vocabulary.of(readings, self._least)
        self._keep(vocabulary, vocabulary.counts(readings))
        whole = self.graph(readings)
        self.scales = (1 / np.sqrt(row_sums(whole))).astype(np.float32)
        self.weights = network.train(
            scale(whole, self.scales, self.scales),
            len(vocabulary),
            np.eye(len(self.labels), dtype=np.float32)[targets],
            self.options,
            progress,
        )

    def graph(self, readings: Sequence[Words]) -> Rows:
        """The training texts' graph, before it is normalised."""
        vocabulary, options = self.corpus.vocabulary, self.options
        between_words = pmi(vocabulary, readings if options.pmi else [[]], options.window)
        kept = unit(strongest(between_words, options.neighbours), power=1)
        return adjacency(kept, self.corpus.edges())

    def attach(self, readings: Sequence[Words]) -> tuple[Edges, Array]:
        """Normalised edges into new texts, and the weights of their self-loops."""
        edges = self.corpus.edges(readings)
        own, words = 1 / np.sqrt(edges.degree), len(self.corpus.vocabulary)
        from_words = scale(edges.from_words, own, self.scales[:words])
        return Edges(from_words, scale(edges.from_texts, own, self.scales[words:])), own**2

    def _score(self, readings: Sequence[Any]) -> Array:
        edges, loops = self.attach(readings)
        words, votes = len(self.corpus.vocabulary), self.weights["votes"]
        hidden = np.maximum(edges.from_words @ self.weights["first"], 0)
        return (
            edges.from_words @ votes[:words]
            + edges.from_texts @ votes[words:]
            + loops[:, None] * (hidden @ self.weights["second"])
        )

    def _keep(self, vocabulary: Vocabulary, counts: Rows) -> None:
        self.corpus = Corpus(vocabulary, counts, self.options.neighbours * self.options.text_rank)

    def _save(self, folder: Path) -> Card:
        counts, vocabulary = self.corpus.counts, self.corpus.vocabulary
        graph = {"counts": counts.data, "columns": counts.indices, "starts": counts.indptr}
        arrays = {**self.weights, **graph, "scales": self.scales, "idf": vocabulary.idf}
        save_file(arrays, folder / WEIGHTS)
        return {"vocabulary": vocabulary.words, "pieces": self.pieces}

    def _load(self, folder: Path, card: Card) -> None:
        arrays = load_file(folder / WEIGHTS)
        self._segment_with(card["pieces"])
        self.weights = {name: arrays[name] for name in ("first", "second", "votes")}
        self.scales = arrays["scales"]
        vocabulary = Vocabulary(card["vocabulary"], arrays["idf"])
        shape = len(arrays["starts"]) - 1, len(vocabulary)
        self._keep(vocabulary, Rows((arrays["counts"], arrays["columns"], arrays["starts"]), shape))
