"""t-SNE of each model's output for the test part of hazards, as in the GCN paper."""

import numpy as np
from matplotlib.figure import Figure
from sklearn.manifold import TSNE

from benchmarks.bench import Bench, Trial

MODELS = ("svm", "textcnn", "ernie-cnn", "gcn")


def run(bench: Bench) -> None:
    test, figure = bench.part("hazards", "test"), Figure((12, 3.2), layout="constrained")
    for name, axes in zip(MODELS, figure.subplots(1, len(MODELS)), strict=True):
        model = bench.trained(Trial("hazards", name))
        logits = model.logits(test.texts)
        points = TSNE(random_state=0).fit_transform(logits - np.mean(logits, 1, keepdims=True))
        axes.scatter(*points.T, c=test.targets(model.labels), cmap="tab10", s=6, linewidths=0)
        axes.set(title=name, xticks=[], yticks=[])
    figure.savefig(bench.cache / "tsne.png", dpi=90)
    print(f"![t-SNE]({bench.cache / 'tsne.png'})\n")
