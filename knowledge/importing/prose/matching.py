"""How well a phrase accounts for a stretch of text, and which of several does so best."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from knowledge.importing.prose.language import NOT, pattern, plain, spelled
from knowledge.importing.prose.vocabulary import COMMON, Phrase, Residue, Scene
from knowledge.words.lexicon import Role

SPECIFIC = 4  # characters; a phrase this long means its fact wherever it stands
MOST_UNEXPLAINED = 3
USUAL = 4  # times as many rows use one fact as another, for it to be the one meant
LOGIC = re.compile("[或且但恐<>≤≥FS⇑⇓⊆⊄~零一二三四五六七八九十百应须需宜除前后]")


class Fit(NamedTuple):
    phrase: Phrase
    unexplained: str
    denials: int  # negations beyond the phrase's own, or short of them
    is_literal: bool  # the fact's very name is in the text
    likelihood: int
    strays: bool  # the text names things that the row does not
    goes_on: bool  # with the fact before it

    @property
    def cost(self) -> float:
        doubt = 6 + 2 * len(self.unexplained) if self.unexplained else 0.5 * self.strays
        return doubt - 0.02 * len(self.phrase.text) - 0.05 * self.likelihood + 0.1 * self.denials

    @property
    def merit(self) -> tuple[int, ...]:
        is_awkward = self.denials and not self.phrase.fact.is_yes_no
        return (
            -len(self.unexplained),
            not self.strays,
            self.likelihood > 1,
            self.is_literal,
            self.likelihood,
            len(self.phrase.letters),
            self.goes_on,
            len(self.phrase.fact.name) * self.is_literal,
            not is_awkward,
            -self.denials,
        )


def fits(scene: Scene, text: str, residue: Residue, topic: str = "") -> Iterator[Fit]:
    """The phrases that are in plain text, and leave little or nothing of it over."""
    letters = scene.vocabulary.letters
    for phrase in scene.vocabulary.phrases_in(text):
        fact = phrase.fact
        likelihood = scene.likelihood[fact.name]
        if phrase.is_bare and likelihood < 2:  # a word like 严重 is said of every symptom
            is_usual = scene.vocabulary.uses[fact.name] >= COMMON or not fact.general
            likelihood = int(fact.name == topic or (likelihood and is_usual))
        own = letters[fact.name] | letters[phrase.term or fact.name] | {NOT}
        own |= {"≥"} if phrase.term else set()  # 达到严重
        strict, lenient = ("".join(c for c in left if c not in own) for left in residue)
        is_telling = likelihood or len(phrase.text) >= SPECIFIC or fact.general
        unexplained = lenient if is_telling else strict
        name = spelled(fact.name)
        value = spelled(phrase.term.written) if phrase.term and not fact.is_yes_no else " "
        is_literal = name in text.replace(value, " ", 1)
        if not likelihood and not _is_meant(phrase, text, residue):
            continue
        # Beside its very name, other words qualify a fact. In a paraphrase they may belong to it.
        is_paraphrase = not is_literal and len(phrase.letters) >= max(2, len(unexplained))
        if unexplained and not (
            is_paraphrase and len(unexplained) <= MOST_UNEXPLAINED and not LOGIC.search(unexplained)
        ):
            continue
        wanted = phrase.text.count(NOT)
        denials = min(abs(said.count(NOT) - wanted) for said in (residue.strict, text))
        if not wanted and NOT in text and not denials and _is_denied(phrase, text):
            denials = 1
        yield Fit(
            phrase,
            unexplained,
            denials,
            is_literal,
            likelihood,
            strict != lenient,
            fact.name == topic,
        )


def _is_meant(phrase: Phrase, text: str, residue: Residue) -> bool:
    """Whether it is no chance gathering of characters, as 失电 is in 电动操作失灵."""
    if phrase.text in text:
        return True
    pairs = (phrase.letters[at : at + 2] for at in range(len(phrase.letters) - 1))
    is_own = not set(phrase.letters).isdisjoint(residue.strict)
    return is_own and (phrase.term is None or any(pair in text for pair in pairs))


def _is_denied(phrase: Phrase, text: str) -> bool:
    """Whether a negation that the row's names have too, as 合闸不到位 has, is inside the phrase."""
    return bool(re.search(f"{NOT}能?[{re.escape(phrase.letters)}]", text))


def best_of(scene: Scene, text: str, options: Sequence[Fit]) -> tuple[Fit, tuple[str, ...]]:
    """The best fit, and the doubts about it."""
    uses = scene.vocabulary.uses
    best = max(options, key=lambda fit: (fit.merit, uses[fit.phrase.fact.name]))
    name = best.phrase.fact.name
    rivals = {
        fit.phrase.fact.name
        for fit in options
        if (fit.phrase.fact, fit.phrase.term) != (best.phrase.fact, best.phrase.term)
        and USUAL * uses[fit.phrase.fact.name] > uses[name]
        and (fit.merit == best.merit or _is_as_good(fit, best))
    }
    about = {"words": text, "fact": name, "others": "、".join(sorted(rivals))}
    if rivals:
        return best, (_("“%(words)s”是按“%(fact)s”理解的，也可能指：%(others)s。") % about,)
    is_loose = best.phrase.text not in plain(text) or not best.phrase.fact.general
    is_unexpected = scene.is_familiar and best.likelihood <= is_loose and not best.is_literal
    is_turned = (
        best.denials and NOT in best.phrase.text + spelled(name) and not best.phrase.fact.is_yes_no
    )
    is_misled = best.denials and bool(pattern("no_negation").search(text))
    is_turned = is_turned or is_misled or _lacks_a_negation(text, best)
    if best.unexplained or is_unexpected or is_turned or _passes_over(scene, text, best):
        return best, (_("“%(words)s”是按“%(fact)s”理解的，请核对。") % about,)
    return best, ()


def _is_as_good(fit: Fit, best: Fit) -> bool:
    """Where the row does not say, a longer paraphrase is no proof that its fact is meant."""
    is_loose = not best.is_literal and not best.likelihood and not fit.unexplained
    return is_loose and fit.phrase.fact != best.phrase.fact and not fit.phrase.is_bare


def _passes_over(scene: Scene, text: str, fit: Fit) -> bool:
    """Whether a thing that was taken for nothing tells another of the row's facts apart."""
    things = [word.spelling for word in scene.pack.lexicon.spell(text, Role.THING)]
    things = [thing for thing in things if not scene.names(thing) and not fit.is_literal]
    others = [name for name, likelihood in scene.likelihood.items() if likelihood >= fit.likelihood]
    own = fit.phrase.fact.name + fit.phrase.text
    return any(thing in name and thing not in own for thing in things for name in others)


def _lacks_a_negation(text: str, fit: Fit) -> bool:
    """能打压 is the opposite of 不能打压, but 缺螺帽 is not that of 无螺帽."""
    is_lacking = fit.denials and NOT not in plain(text)
    return bool(is_lacking) and fit.phrase.letters not in plain(text)
