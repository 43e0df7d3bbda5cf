"""Training the two graph convolutions. Importing this loads torch and torch-geometric."""

import warnings
from typing import TYPE_CHECKING

import torch
from scipy import sparse
from torch.nn import functional

from classifiers.base import Array, Progress
from classifiers.fitting import BestEpoch, best_device

with warnings.catch_warnings(action="ignore", category=FutureWarning):  # its use of torch.jit
    from torch_geometric.nn import GCNConv

if TYPE_CHECKING:
    from classifiers.gcn.model import Options

warnings.filterwarnings("ignore", message="Sparse (CSR tensor support|invariant checks)")


class Network(torch.nn.Module):
    """Z = Â ReLU(Â X W₀) W₁, where X is one-hot for words and zero for texts.

    The paper gives each text a one-hot row too, which a new text cannot have. A word's one is
    scaled by its degree; otherwise Â mutes the common words, and the rare ones are memorised.
    """

    def __init__(self, words: int, hidden: int, classes: int, dropout: float) -> None:
        super().__init__()
        self.first = GCNConv(words, hidden, normalize=False, bias=False)
        self.second = GCNConv(hidden, classes, normalize=False, bias=False)
        self.dropout = dropout

    def hidden(self, features: torch.Tensor, graph: torch.Tensor) -> torch.Tensor:
        return self.first(features, graph).relu()

    def forward(self, features: torch.Tensor, graph: torch.Tensor) -> torch.Tensor:
        hidden = functional.dropout(self.hidden(features, graph), self.dropout, self.training)
        return self.second(hidden, graph)


def to_torch(matrix: sparse.csr_array, device: torch.device) -> torch.Tensor:
    matrix = matrix.sorted_indices()
    return torch.sparse_csr_tensor(
        matrix.indptr, matrix.indices, matrix.data, matrix.shape, dtype=torch.float32, device=device
    )


def train(
    graph: sparse.csr_array,
    words: int,
    targets: Array,
    held_out_targets: Array,
    options: "Options",
    progress: Progress,
) -> tuple[dict[str, Array], float]:
    """Fit on a normalised graph whose nodes are words, training texts, then held-out texts.

    Returns the arrays that score a new text, and the calibrating temperature.
    """
    torch.manual_seed(options.seed)
    device = best_device()
    frozen = words + len(targets)
    edges = to_torch(graph, device)
    degrees = 1 / graph.diagonal()[:words]
    one_hot = sparse.diags_array(degrees, shape=(graph.shape[0], words), format="csr")
    features = to_torch(one_hot, device)
    wanted = torch.as_tensor(targets, device=device)
    network = Network(words, options.hidden, int(targets.max()) + 1, options.dropout).to(device)
    optimiser = torch.optim.Adam(network.parameters(), lr=options.learning_rate)
    best = BestEpoch(network, options.patience)
    for epoch in range(options.epochs):
        optimiser.zero_grad()
        logits = network.train()(features, edges)[words:frozen]
        functional.cross_entropy(logits, wanted, label_smoothing=options.smoothing).backward()
        optimiser.step()
        progress(epoch + 1, options.epochs)
        with torch.no_grad():
            held_out = network.eval()(features, edges)[frozen:].cpu().numpy()
        if best.should_stop(held_out, held_out_targets):
            break
    best.restore()
    with torch.no_grad():
        arrays = {
            "first": network.first.lin(features)[:words],
            "second": network.second.lin.weight.T,
            "votes": network.second.lin(network.hidden(features, edges))[:frozen],
        }
        return {
            k: v.detach().contiguous().cpu().numpy() for k, v in arrays.items()
        }, best.temperature
