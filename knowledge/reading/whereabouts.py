"""The station, the asset and the voltage that a finding is at, as the text gives them."""

from dataclasses import dataclass

from knowledge.reading.judgement import Judgement
from knowledge.reading.text.mentions import Mention, Span, stations
from knowledge.reading.text.passage import Passage


@dataclass(frozen=True)
class Whereabouts:
    station: Span | None
    number: str  # of the asset
    asset: str  # a term of the pack, or the inspector's own word
    phase: str
    voltage: str


def whereabouts(passage: Passage, judgement: Judgement) -> Whereabouts:
    finding = judgement.finding
    end = passage.clause(finding.key)[1]
    number, asset = _asset(passage, judgement)
    phases = passage.pack.cues["phase"].findall(passage.text, finding.spans[0][0], end)
    is_side = passage.pack.cues["winding_side"].match
    ratings = [(q.start, q.end) for q in passage.voltages if not is_side(passage.text, q.end)]
    voltage = _last_before(ratings, end)
    kilovolts = [q.high / 1000 for q in passage.voltages if (q.start, q.end) == voltage]
    if judgement.listed and judgement.listed.kilovolts:
        kilovolts = [judgement.listed.kilovolts]
    return Whereabouts(
        station=_last_before([m.span(1) for m in stations(passage.pack, passage.text)], end),
        number=number,
        asset=asset,
        phase=phases[0] if phases else "",
        voltage=f"{kilovolts[0]:g}kV" if kilovolts else "",
    )


def _last_before(spans: list[Span], end: int) -> Span | None:
    """The last that was said before a point or, failing that, the first after it."""
    before = [span for span in spans if span[0] < end]
    return before[-1] if before else next(iter(spans), None)


def _asset(passage: Passage, judgement: Judgement) -> tuple[str, str]:
    """One spelling for each asset, so that two reports of it can be matched."""
    sighting, lexicon = judgement.finding.sighting, passage.pack.lexicon
    named = sighting.equipment or ([sighting.head] if sighting.head else [])
    if not named:
        return "", ""

    def usual_name(mention: Mention) -> str:
        matched = {m.subject.equipment for m in [judgement.match, *judgement.candidates] if m}
        kinds = (mention.terms & matched) or (mention.terms & lexicon.equipment) or mention.terms
        if not matched:
            return min(lexicon.short_names.get(kind, mention.word.spelling) for kind in kinds)
        return min(lexicon.short_names.get(kind, kind) for kind in kinds)

    numbered = [(passage.asset_of(mention), mention) for mention in named]
    number, host = next(((n, m) for n, m in reversed(numbered) if n), (None, named[-1]))
    names = dict.fromkeys(map(usual_name, (host, named[-1])))
    bays = passage.pack.cues["bay"].findall(passage.text, *judgement.finding.spans[0])
    return (number or "".join(bays[:1])).lstrip("0"), " ".join(names)
