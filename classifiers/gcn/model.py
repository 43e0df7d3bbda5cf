"""The GCN as a classifier. Scoring needs no torch: it is three small sparse products."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy import sparse

from classifiers.base import WEIGHTS, Array, Labelled, Progress, label_names, read_card, write_card
from classifiers.calibration import softmax
from classifiers.gcn.graph import Corpus, Edges, adjacency, scale
from classifiers.text import Segmenter


@dataclass(frozen=True)
class Options:
    hidden: int = 64
    window: int = 15
    neighbours: int = 10
    learning_rate: float = 0.04
    dropout: float = 0.5
    smoothing: float = 0.1
    epochs: int = 60
    patience: int = 10
    seed: int = 0


class TextGcn:
    encoder_name = ""

    def __init__(
        self, dictionary: Mapping[str, list[str]] | None = None, options: Options | None = None
    ) -> None:
        self.segment = Segmenter(dictionary or {})
        self.options = options or Options()
        self.labels: list[str] = []
        self.temperature = 1.0

    def fit(self, train: Labelled, validation: Labelled, progress: Progress) -> None:
        from classifiers.gcn import network

        self.labels = label_names(train)
        validation = validation.within(self.labels)
        texts = [self.segment(text) for text in train.texts]
        self.corpus = Corpus.of(texts, self.options.neighbours)
        whole = adjacency(self.corpus.pmi(texts, self.options.window), self.corpus.own_edges())
        self.scales = 1 / np.sqrt(whole.sum(axis=1))
        self.weights, self.temperature = network.train(
            self.with_new_texts(scale(whole, self.scales, self.scales), validation.texts),
            len(self.corpus.vocabulary),
            train.targets(self.labels),
            validation.targets(self.labels),
            self.options,
            progress,
        )

    def with_new_texts(self, graph: sparse.csr_array, texts: Sequence[str]) -> sparse.csr_array:
        """The graph with a node for each new text, which hears the old nodes but moves none."""
        if not texts:
            return graph
        edges, loops = self._attach(texts)
        incoming = sparse.hstack([edges.from_words, edges.from_texts])
        return sparse.block_array([[graph, None], [incoming, sparse.diags_array(loops)]]).tocsr()

    def predict(self, texts: Sequence[str]) -> Array:
        edges, loops = self._attach(texts)
        words = len(self.corpus.vocabulary)
        hidden = np.maximum(edges.from_words @ self.weights["first"], 0)
        logits = (
            edges.from_words @ self.weights["votes"][:words]
            + edges.from_texts @ self.weights["votes"][words:]
            + loops[:, None] * (hidden @ self.weights["second"])
        )
        return softmax(logits, self.temperature)

    def explain(self, text: str, label: str) -> list[tuple[str, float]]:
        """Each word's share of the label's lead over the mean label, through its own edge."""
        edges, loops = self._attach([text])
        words, weights = edges.from_words.indices, edges.from_words.data
        first = self.weights["first"][words]
        through_hidden = (first * (weights @ first > 0)) @ self.weights["second"]
        votes = weights[:, None] * (self.weights["votes"][words] + loops[0] * through_hidden)
        leads = votes[:, self.labels.index(label)] - votes.mean(axis=1)
        return [
            (self.corpus.vocabulary[words[i]], float(leads[i]))
            for i in np.argsort(-leads)
            if leads[i] > 0
        ]

    def _attach(self, texts: Sequence[str]) -> tuple[Edges, Array]:
        """Normalised edges into new texts, and the weights of their self-loops."""
        edges = self.corpus.attach([self.segment(text) for text in texts])
        own = 1 / np.sqrt(edges.degree)
        of_words, of_texts = np.split(self.scales, [len(self.corpus.vocabulary)])
        scaled = Edges(
            scale(edges.from_words, own, of_words), scale(edges.from_texts, own, of_texts)
        )
        return scaled, own**2

    def save(self, folder: Path) -> None:
        counts = self.corpus.counts
        graph = {"counts": counts.data, "columns": counts.indices, "starts": counts.indptr}
        save_file({**self.weights, **graph, "scales": self.scales}, folder / WEIGHTS)
        write_card(
            folder,
            labels=self.labels,
            temperature=self.temperature,
            options=asdict(self.options),
            vocabulary=self.corpus.vocabulary,
            dictionary=self.segment.dictionary,
        )

    def load(self, folder: Path) -> Self:
        with read_card(folder) as card:
            self.labels, self.temperature = card["labels"], card["temperature"]
            self.options = Options(**card["options"])
            self.segment = Segmenter(card["dictionary"])
            arrays = load_file(folder / WEIGHTS)
            self.weights = {name: arrays[name] for name in ("first", "second", "votes")}
            self.scales = arrays["scales"]
            counts = sparse.csr_array(
                (arrays["counts"], arrays["columns"], arrays["starts"]),
                shape=(len(arrays["starts"]) - 1, len(card["vocabulary"])),
            )
            self.corpus = Corpus(card["vocabulary"], counts, self.options.neighbours)
        return self
