"""Mending the typos that a pinyin keyboard makes: the right sound in the wrong characters."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

from classifiers.text import HAN, Dictionary
from knowledge.words.everyday import word_breaks

LONGEST = 6
HAN_WORD = re.compile(f"[{HAN}]{{2,{LONGEST}}}")
# Sounds that many speakers do not tell apart.
BLURRED = re.compile(r"(?<=[zcs])h|(?<=[ei]n)g")


class Homophones:
    """Looks for the `wanted` words, without cutting into any that is `known`.

    `plain` holds the characters that are too common to be taken for a slip, and `alike` those that
    sound as another does: by a second reading, or by their shape.
    """

    def __init__(
        self,
        wanted: Iterable[str],
        known: Iterable[str],
        plain: Collection[str],
        alike: Mapping[str, str],
    ) -> None:
        self._known = Dictionary({word: word for word in known if HAN_WORD.fullmatch(word)})
        self._plain = plain
        self._alike = str.maketrans(dict(alike))
        self._by_sound = defaultdict(list)
        for word in filter(HAN_WORD.fullmatch, wanted):
            self._by_sound[self._sounds(word)].append(word)
        self._openings = {sounds[:2] for sounds in self._by_sound}

    def mend(self, text: str, names: Iterable[range] = ()) -> str:
        """The text at the same length, with wanted words for their homophones outside `names`."""
        alikes = sorted(self._sound_alikes(text), key=lambda found: -len(found[1]))
        if not alikes:
            return text
        mended, taken = list(text), {at for name in names for at in name}
        known = [range(start, end) for start, end, _ in self._known.cover(text)]
        for start, word in alikes:
            places = range(start, start + len(word))
            slips = {at for at in places if text[at] != word[at - start]}
            is_free = taken.isdisjoint(places) and not any(_cuts(places, other) for other in known)
            if (
                is_free
                and self._is_likely(text, places, slips, known)
                and not any(word[at - start] in self._plain for at in slips)
            ):
                mended[start : places.stop] = word
                taken.update(places)
        return "".join(mended)

    def _sound_alikes(self, text: str) -> Iterator[tuple[int, str]]:
        sounds = self._sounds(text)
        for start in range(len(text)):
            if sounds[start : start + 2] in self._openings:
                for end in range(start + 2, min(start + LONGEST, len(text)) + 1):
                    words = self._by_sound.get(sounds[start:end], ())
                    if text[start:end] not in words:
                        yield from ((start, word) for word in words)

    def _sounds(self, text: str) -> tuple[str, ...]:
        return tuple(map(_sound, text.translate(self._alike)))

    def _is_likely(self, text: str, places: range, slips: set[int], known: list[range]) -> bool:
        """The less of a word is right, the more must show that the rest means nothing."""
        kept = [at for at in places if at not in slips]
        is_long = sum(text[at] not in self._plain for at in kept) > len(slips)
        if not kept or (any(text[at] in self._plain for at in slips) and len(kept) < 2):
            return False
        if is_long:
            return True
        breaks = word_breaks(text) | {edge for word in known for edge in (word.start, word.stop)}
        is_stray = all(at in breaks and at + 1 in breaks for at in slips)
        # The right character may have paired with its neighbour instead: 很严|中.
        return (
            is_stray
            and places.stop in breaks
            and (places.start in breaks or text[places.start - 1] in self._plain)
        )


def _cuts(places: range, word: range) -> bool:
    """A slip can hide a word that holds a shorter one, but it cuts into none."""
    is_held = places.start <= word.start and word.stop <= places.stop and word != places
    return word.start < places.stop and places.start < word.stop and not is_held


@cache
def _sound(character: str) -> str:
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "true")  # they take half a second to load
    from pypinyin import lazy_pinyin

    return BLURRED.sub("", lazy_pinyin(character)[0])
