"""What training the ERNIE-CNN costs, beside a plain fine-tune of the same encoder."""

from dataclasses import replace

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.bench import Bench, Trial, cpu_timed, quietly, table, timed
from classifiers import catalogue
from classifiers.base import Labelled
from classifiers.fitting import best_device

TEXTS = 3000
WARM_STEPS, TIMED_STEPS = 3, 30
measure = cpu_timed if best_device().type == "cpu" else timed


def run(bench: Bench) -> None:
    train = bench.part("hazards", "train").take(range(TEXTS))
    trial = Trial("hazards", catalogue.ERNIE_CNN)
    full = bench.untrained(trial._replace(without=("mixed_precision",)))
    full.options = replace(full.options, epochs=1)
    seconds = {
        "plain fine-tune": _fine_tune(bench.chinese, train),
        "`ernie-cnn`": measure(bench.untrained(trial).fit, train, Labelled(), quietly),
        "in float32, as three times one epoch": 3 * measure(full.fit, train, Labelled(), quietly),
    }
    rows = [[k, f"{v:.0f}", f"{v / seconds['plain fine-tune']:.2f}"] for k, v in seconds.items()]
    title = f"Training on {len(train):,} texts of hazards ({best_device()})"
    table(title, ["", "seconds", "share"], rows)


def _fine_tune(encoder: str, train: Labelled) -> float:
    """Seconds for three epochs of shuffled batches of 16, worked out from the first steps."""
    device, labels = best_device(), sorted(set(train.labels))
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    network = AutoModelForSequenceClassification.from_pretrained(encoder, num_labels=len(labels))
    optimiser = torch.optim.AdamW(network.to(device).train().parameters(), lr=5e-5, fused=True)

    def step(rows: torch.Tensor) -> float:
        batch = train.take(rows.tolist())
        inputs = tokenizer(
            batch.texts, padding=True, truncation=True, max_length=80, return_tensors="pt"
        )
        targets = torch.tensor(batch.targets(labels), device=device)
        optimiser.zero_grad()
        loss = network(**inputs.to(device), labels=targets).loss
        loss.backward()
        optimiser.step()
        return loss.item()  # waits for a GPU

    batches = torch.randperm(len(train)).split(16)
    seconds = [measure(step, rows) for rows in batches[: WARM_STEPS + TIMED_STEPS]][WARM_STEPS:]
    return 3 * len(batches) * float(np.mean(seconds))
