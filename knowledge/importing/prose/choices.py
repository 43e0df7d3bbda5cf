"""Reading a stretch with no limit in it: a value, a yes or a no, or the row's own names again."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from knowledge.conditions import YES, Term
from knowledge.importing.prose.figures import COMPARISON
from knowledge.importing.prose.language import NOT, NUMERALS, pattern, plain, without_filler
from knowledge.importing.prose.matching import LOGIC, Fit, best_of, fits
from knowledge.importing.prose.parsed import Statement
from knowledge.importing.prose.vocabulary import Scene, negated
from knowledge.importing.words import words_in
from knowledge.reading.text.passage import Passage
from knowledge.reading.values import read_values
from knowledge.words.lexicon import Role

MOST_BESIDE = 4  # characters around what chat reads
MOST_BESIDE_A_REPEAT = 2


def read_choice(scene: Scene, text: str, earlier: Sequence[Statement]) -> Statement | None:
    topic = earlier[-1].fact if earlier else ""
    options = [
        fit
        for fit in fits(scene, plain(text).translate(NUMERALS), scene.residue(text), topic)
        if fit.phrase.term and fit.denials in (0, 1) and _stands_alone(fit, text, topic)
    ]
    if not scene.residue(text).strict:  # it may only repeat the row
        options = [fit for fit in options if fit.likelihood > scene.is_familiar or fit.is_literal]
    if not options:
        return None
    fit, doubts = best_of(scene, text, options)
    assert fit.phrase.term
    term = negated(fit.phrase.term) if fit.denials else fit.phrase.term
    is_elided = fit.phrase.is_bare and not fit.is_literal
    if is_elided and fit.strays and not doubts and not scene.expects(term.fact):
        return doubted(Statement(text, term.fact, ((term,),), is_elided, bool(fit.denials)))
    return Statement(
        text,
        term.fact,
        ((term,),),
        is_elided,
        bool(fit.denials),
        doubts,
        cost=fit.cost + 3 * len(doubts),
    )


def _stands_alone(fit: Fit, text: str, topic: str) -> bool:
    """A value needs its fact's name, unless chat reads it without, or it goes on from one."""
    fact, term = fit.phrase.fact, fit.phrase.term
    if not fit.phrase.is_bare or fact.name == topic:
        return True
    assert term is not None
    fit_for_anything = words_in("grammar")["said_of_anything"].split()
    says = fact.values[term.written].search
    is_expected = fit.likelihood > 1 and not fit.strays and term.written not in fit_for_anything
    return bool(says(text) or says(plain(text))) or is_expected


def read_repeat(scene: Scene, text: str) -> Statement | None:
    """Words that add nothing to the row, or that name the measurement that later figures are of."""
    residue = scene.residue(text)
    is_more = COMPARISON.search(plain(text)) or pattern("no_repeat").search(plain(text))
    if is_more and not scene.names(text):
        return None
    named = [
        fit
        for fit in fits(scene, plain(text).translate(NUMERALS), residue)
        if not fit.phrase.term and not fit.unexplained and not fit.denials
    ]
    topic = best_of(scene, text, named)[0].phrase.fact.name if named else ""
    is_vague = residue.strict == words_in("layout")["endings"]["symptom"] != without_filler(text)
    if is_vague or not residue.strict or (not residue.lenient and not scene.setting.phenomenon):
        return Statement(text, topic, is_elided=True, cost=0.5)
    return Statement(text, topic, cost=1) if topic else None


def read_loose_repeat(scene: Scene, text: str) -> Statement | None:
    """The row's own symptom with a word or two more, which may narrow it: 表内进水."""
    residue = scene.residue(text)
    is_short = len(residue.lenient) <= MOST_BESIDE_A_REPEAT
    is_plain = not LOGIC.search(residue.strict) and NOT not in residue.strict
    if not (scene.has_own_symptom(text) and is_short and is_plain):
        return None
    flag = _("“%(words)s”只当作缺陷的名称，没有作为条件，请核对。") % {"words": text}
    return Statement(text, is_elided=True, flags=(flag,))


def read_symptom(scene: Scene, text: str) -> Statement | None:
    """A symptom beside the row's own, as a yes/no fact that chat reads by any of its words."""
    pack = scene.pack
    found = [(a, b, word) for a, b, word in pack.lexicon.find(text) if word.role is Role.SYMPTOM]
    if len(found) != 1 or found[0][1] - found[0][0] < 2 or not scene.setting.phenomenon:
        return None
    start, end, word = found[0]
    name, rest = min(word.terms), scene.residue(f"{text[:start]} {text[end:]}").strict
    is_taken = name in pack.facts and not pack.facts[name].is_yes_no
    if rest not in ("", NOT) or is_taken or name in pack.lexicon.weak:
        return None
    term = negated(Term(name, "=", YES)) if rest else Term(name, "=", YES)
    needs = {"facts": {"facts": {name: {"general": True, "ask": f"是否有{name}？"}}}}
    statement = Statement(text, name, ((term,),), is_denied=bool(rest), needs=needs, cost=2)
    return replace(doubted(statement), cost=2) if scene.is_familiar else statement


def read_as_chat_does(scene: Scene, text: str) -> Statement | None:
    """The one fact that chat would take from these words, flagged since its patterns are loose."""
    pack = scene.pack
    names = frozenset(name for name in scene.likelihood if not pack.facts[name].measure)
    if not names:
        return None
    passage = Passage(pack, text)
    readings = {n: r for n, r in read_values(passage, passage.span, names).items() if n in names}
    most = max((scene.likelihood[name] for name in readings), default=0)
    readings = {name: r for name, r in readings.items() if scene.likelihood[name] == most}
    if len(readings) != 1 or any(quantity.dimension for quantity in passage.quantities):
        return None
    ((name, reading),) = readings.items()
    start, end = reading.spans[0]
    beside = scene.residue(f"{passage.text[:start]} {passage.text[end:]}").lenient
    is_qualified = len(beside) > MOST_BESIDE or LOGIC.search(beside)
    if is_qualified or not isinstance(reading.value, frozenset):
        return None
    term = Term(name, "=", min(reading.value))
    return doubted(Statement(text, name, ((term,),)))


def doubted(statement: Statement) -> Statement:
    flag = _("“%(words)s”是按“%(fact)s”理解的，请核对。")
    flags = (*statement.flags, flag % {"words": statement.text, "fact": statement.fact})
    return replace(statement, flags=flags, cost=statement.cost + 6)
