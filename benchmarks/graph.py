"""What training the GCN costs: beside `GCNConv`, and as the corpus grows."""

import random
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks.bench import Bench, Trial, cpu_timed, quietly, table
from classifiers import catalogue
from classifiers.base import Labelled
from classifiers.gcn.graph import Edges, adjacency, pmi
from classifiers.vectors import Vocabulary, row_of_entry, row_sums

SIZES = (1_000, 10_000, 100_000)
PAPER_EPOCHS, TIMED_EPOCHS = 150, 2


def run(bench: Bench) -> None:
    train = bench.part("hazards", "train")
    _beside_gcnconv(bench, train)
    rows = []
    for size in SIZES:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            rows.append([f"{size:,}", *fresh.submit(_growth, train, size).result()])
    table(
        "gcn as the corpus grows", ["texts", "CPU seconds", "peak memory, MB", "added by it"], rows
    )


def _beside_gcnconv(bench: Bench, train: Labelled) -> None:
    model = bench.untrained(Trial("hazards", catalogue.GCN))
    whole = cpu_timed(model.fit, train, Labelled(), quietly)
    edges, epoch = _gcnconv_epoch(model.read(train.texts), train, model.options.hidden)
    rows = [
        [f"`GCNConv`, one epoch on {edges:,} edges", f"{epoch:.1f}", ""],
        [
            f"`gcn`, all of `fit` on {model.graph(model.read(train.texts)).nnz:,}",
            f"{whole:.1f}",
            "",
        ],
        *(
            [f"`GCNConv`, {n} such epochs", f"{n * epoch:.0f}", f"{n * epoch / whole:.0f}×"]
            for n in (model.options.epochs, PAPER_EPOCHS)
        ),
    ]
    table("Training the GCN on hazards", ["", "CPU seconds", "times as long"], rows)


def _gcnconv_epoch(texts: list[list[str]], train: Labelled, hidden: int) -> tuple[int, float]:
    """The paper's graph, with every PMI and TextRank edge, at our hidden size."""
    import torch

    with warnings.catch_warnings(action="ignore"):
        from torch_geometric.nn import GCNConv

    vocabulary = Vocabulary.of(texts, least=2)
    counts = vocabulary.counts(texts)
    ranks, lengths = counts.sign() @ counts.sign().T, np.log(np.maximum(row_sums(counts), 2))
    ranks.data /= lengths[row_of_entry(ranks)] + lengths[ranks.indices]
    graph = adjacency(pmi(vocabulary, texts, 15), Edges(vocabulary.weigh(counts), ranks))
    edges, nodes = sparse.coo_array(graph), graph.shape[0]
    index, weight = torch.tensor(np.array(edges.coords)).long(), torch.tensor(edges.data).float()
    targets = torch.tensor(train.targets(sorted(set(train.labels))))
    first, second = GCNConv(nodes, hidden, cached=True), GCNConv(hidden, 9, cached=True)
    optimiser = torch.optim.Adam([*first.parameters(), *second.parameters()])
    features = torch.eye(nodes).to_sparse()

    def epoch() -> None:
        optimiser.zero_grad()
        logits = second(first(features, index, weight).relu(), index, weight)
        torch.nn.functional.cross_entropy(logits[len(vocabulary) :], targets).backward()
        optimiser.step()

    epoch()  # normalises the graph
    return graph.nnz, min(cpu_timed(epoch) for _ in range(TIMED_EPOCHS))


def _growth(source: Labelled, size: int) -> list[str]:
    """One fit with a tenth held out, on texts spliced from halves of real ones."""
    chance = random.Random(0)
    rows = [chance.sample(range(len(source)), 2) for _ in range(size)]
    pairs = [source.take(pair).texts for pair in rows]
    texts = [one[: len(one) // 2] + other[len(other) // 2 :] for one, other in pairs]
    corpus = Labelled(texts, [source.labels[one] for one, _ in rows])
    parts = corpus.take(range(size // 10, size)), corpus.take(range(size // 10))
    model, before = catalogue.create(catalogue.GCN), _peak_megabytes()
    seconds, peak = cpu_timed(model.fit, *parts, quietly), _peak_megabytes()
    return [f"{seconds:.1f}", f"{peak:.0f}", f"{peak - before:.0f}"]


def _peak_megabytes() -> float:
    """Linux only. `getrusage` would report the parent's peak."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
