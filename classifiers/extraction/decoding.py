"""The best projective tree with one word under the root, which is word 0.

`arcs[h, m]` scores word h as the head of m. A second-order tree also scores, for each arc:

- `siblings[h, m, s]`, where s is the child of h next before m on the way out from h, or h itself;
- `grandchildren[h, m, c]`, for the outermost child c on each side of m, or m itself.

A span that is *complete* holds a head and all that hangs from it on one side. One that is *open*
holds an arc and all that lies under it. Each width is filled for all heads at once.
"""

import numpy as np

from classifiers.base import Array


def _spans(size: int, width: int) -> tuple[Array, Array, Array]:
    """As columns: the head and far end of each span of a width. Then the words from head to end."""
    left = np.arange(size - width)
    heads, ends = np.r_[left, left[1:] + width][:, None], np.r_[left + width, left[1:]][:, None]
    return heads, ends, heads + np.sign(ends - heads) * np.arange(width + 1)


def _way(head: int, end: int) -> tuple[Array, Array, Array]:
    step = 1 if end > head else -1
    return np.array([[head]]), np.array([[end]]), np.arange(head, end + step, step)[None]


def first_order(arcs: Array) -> list[int]:
    """The head of each word but the root, in cubic time (Eisner, 1996)."""
    size = len(arcs)
    complete, opened = np.full((2, size, size), -np.inf)
    np.fill_diagonal(complete, 0)

    def openings(head: Array, end: Array, way: Array) -> Array:
        near = np.where((head == 0) & (way[:, :-1] > 0), -np.inf, complete[head, way[:, :-1]])
        return near + complete[end, way[:, 1:]] + arcs[head, end]

    def completions(head: Array, end: Array, way: Array) -> Array:
        return opened[head, way[:, 1:]] + complete[way[:, 1:], end]

    for width in range(1, size):
        head, end, _ = spans = _spans(size, width)
        opened[head, end] = openings(*spans).max(1, keepdims=True)
        complete[head, end] = completions(*spans).max(1, keepdims=True)

    heads, left = [0] * size, [(0, size - 1)]
    while left:
        top, last = left.pop()
        if top != last:
            step = 1 if last > top else -1
            child = top + step * (1 + int(completions(*_way(top, last)).argmax()))
            split = top + step * int(openings(*_way(top, child)).argmax())
            heads[child] = top
            left += [(top, split), (child, split + step), (child, last)]
    return heads[1:]


def second_order(arcs: Array, siblings: Array, grandchildren: Array) -> list[int]:
    """The head of each word but the root, in quartic time (Carreras, 2007)."""
    size = len(arcs)
    words = np.arange(size)
    opened = np.full((size, size), -np.inf, dtype=arcs.dtype)
    complete = np.full((size, size, size), -np.inf, dtype=arcs.dtype)  # head, end, outermost child
    complete[words, words, words] = 0
    siblings = siblings.copy()
    siblings[0, :, 1:] = -np.inf

    # Each of these has the shape (span, choice of word, outermost child).
    def near(head: Array, end: Array, way: Array) -> Array:
        return complete[head, way[:, :-1]] + siblings[head, end]

    def far(head: Array, end: Array, way: Array) -> Array:
        return complete[end, way[:, 1:]] + grandchildren[head, end]

    def beyond(head: Array, end: Array, way: Array) -> Array:
        return complete[way[:, 1:], end] + grandchildren[head, way[:, 1:]]

    for width in range(1, size):
        head, end, way = spans = _spans(size, width)
        inside = near(*spans).max(2) + far(*spans).max(2)
        opened[head, end] = arcs[head, end] + inside.max(1, keepdims=True)
        complete[head, end, way[:, 1:]] = opened[head, way[:, 1:]] + beyond(*spans).max(2)

    heads, left = [0] * size, [(0, size - 1, int(complete[0, -1].argmax()))]
    while left:
        top, last, child = left.pop()
        if top != last:
            arc = _way(top, child)
            before, under, (between,) = near(*arc)[0], far(*arc)[0], arc[2]
            split = (before.max(1) + under.max(1)).argmax()
            heads[child] = top
            left += [
                (top, between[split], before[split].argmax()),
                (child, between[split + 1], under[split].argmax()),
                (child, last, int((complete[child, last] + grandchildren[top, child]).argmax())),
            ]
    return [int(head) for head in heads[1:]]


def second_order_parts(heads: list[int]) -> list[tuple[int, int, int, int, int]]:
    """For each word: its head, itself, its inner sibling, and its first and last child."""
    children: list[list[int]] = [[word] for word in range(len(heads) + 1)]
    for word, head in enumerate(heads, 1):
        children[head].append(word)
    parts = []
    for word, head in enumerate(heads, 1):
        family = sorted(children[head])
        sibling = family[family.index(word) + (1 if word < head else -1)]
        parts.append((head, word, sibling, min(children[word]), max(children[word])))
    return parts
