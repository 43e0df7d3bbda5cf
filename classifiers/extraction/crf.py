"""A linear-chain CRF over spans (Lafferty et al., 2001). Positions count units."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from classifiers.extraction.annotations import Span

BEGIN, INSIDE, END, SINGLE = range(4)  # a kind's four tags; the last tag of all is "outside"
NEVER = -1e4
TINY = 1e-30


def tag_count(kinds: Sequence[str]) -> int:
    return 4 * len(kinds) + 1


def tags_of(spans: Sequence[Span], kinds: Sequence[str], length: int) -> list[int]:
    tags = [4 * len(kinds)] * length
    for start, end, kind in spans:
        places = [BEGIN, *[INSIDE] * (end - start - 2), END] if end - start > 1 else [SINGLE]
        tags[start:end] = [4 * kinds.index(kind) + place for place in places]
    return tags


class Crf(nn.Module):
    """Takes states of shape (texts, units, width), and a mask that is true on real units."""

    allowed: Tensor
    opens: Tensor
    closes: Tensor

    def __init__(self, width: int, kinds: Sequence[str], covering: bool = False) -> None:
        """With `covering`, every unit is in some span."""
        super().__init__()
        self.kinds, self.covering = kinds, covering
        tags = torch.arange(tag_count(kinds))
        self.emit = nn.Linear(width, len(tags))
        self.transitions = nn.Parameter(torch.zeros(len(tags), len(tags)))
        kind, place, outside = tags // 4, tags % 4, tags == tags[-1]
        opens = outside | (place == BEGIN) | (place == SINGLE)
        closes = outside | (place == END) | (place == SINGLE)
        goes_on = ~closes[:, None] & ~opens & (kind[:, None] == kind)
        self.register_buffer("allowed", (closes[:, None] & opens) | goes_on, persistent=False)
        self.register_buffer("opens", opens, persistent=False)
        self.register_buffer("closes", closes, persistent=False)

    def scores(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Emissions and transitions. Padding can only be "outside", at a score of nothing."""
        emitted = self.emit(states)
        if self.covering:
            emitted[..., -1] = NEVER
        padding = torch.full_like(emitted[0, 0], NEVER)
        padding[-1] = 0
        emitted = torch.where(mask[..., None], emitted, padding)
        emitted[:, 0] += NEVER * ~self.opens
        emitted[:, -1] += NEVER * ~self.closes
        # Steps into "outside" are free, so that the amount of padding changes nothing.
        moves = nn.functional.pad(self.transitions[:, :-1], (0, 1))
        return emitted, moves.masked_fill(~self.allowed, NEVER)

    def loss(self, states: Tensor, mask: Tensor, spans: Sequence[Sequence[Span]]) -> Tensor:
        """The summed negative log-likelihood."""
        emitted, moves = self.scores(states, mask)
        tags = [tags_of(row, self.kinds, mask.shape[1]) for row in spans]
        path = torch.tensor(tags, device=mask.device)
        gold = emitted.gather(2, path[..., None]).sum() + moves[path[:, :-1], path[:, 1:]].sum()
        return _sums(emitted, moves)[:, -1].logsumexp(-1).sum() - gold

    def best(self, states: Tensor, mask: Tensor) -> list[list[Span]]:
        """The spans of each text's likeliest tagging, by Viterbi's algorithm."""
        emitted, moves = self.scores(states, mask)
        best, pointers = emitted[:, 0], []
        for step in emitted.unbind(1)[1:]:
            best, before = (best[..., None] + moves).max(1)
            best = best + step
            pointers.append(before)
        path = [best.argmax(1, keepdim=True)]
        for before in reversed(pointers):
            path.append(before.gather(1, path[-1]))
        return [self._spans(tags) for tags in torch.cat(path[::-1], 1).tolist()]

    def _spans(self, tags: list[int]) -> list[Span]:
        spans, start = [], 0
        for at, tag in enumerate(tags):
            kind, place = divmod(tag, 4)
            if place in (BEGIN, SINGLE):
                start = at
            if place in (END, SINGLE):
                spans.append(Span(start, at + 1, self.kinds[kind]))
        return spans

    def chances(self, states: Tensor, mask: Tensor, longest: int) -> Tensor:
        """The probability of each span over all taggings: (texts, start, length - 1, kind)."""
        emitted, moves = self.scores(states, mask)
        forward = _sums(emitted, moves)
        backward = _sums(emitted.flip(1), moves.T).flip(1)
        total = forward[:, -1].logsumexp(-1)[:, None, None]
        begin, inside, end, single = (
            torch.arange(len(self.kinds), device=mask.device) * 4 + place for place in range(4)
        )
        found = emitted.new_full((*mask.shape, longest, len(self.kinds)), NEVER)
        found[:, :, 0] = (forward + backward - emitted)[..., single] - total
        opened, last = forward[..., begin], begin
        for more in range(1, min(longest, mask.shape[1])):
            opened = opened[:, :-1]
            found[:, :-more, more] = opened + moves[last, end] + backward[:, more:, end] - total
            opened, last = opened + moves[last, inside] + emitted[:, more:, inside], inside
        return found.exp()


def _sums(emitted: Tensor, moves: Tensor) -> Tensor:
    """The log of the summed weight of all paths that reach each tag at each unit."""
    weights, (first, *rest) = moves.exp(), emitted.unbind(1)
    sums = [first]
    for step in rest:
        top = sums[-1].detach().amax(-1, keepdim=True)
        sums.append((((sums[-1] - top).exp() @ weights) + TINY).log() + top + step)
    return torch.stack(sums, 1)
