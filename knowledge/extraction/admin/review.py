"""Reviewing triples in their sentences."""

from itertools import pairwise
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from knowledge.conditions import PackError
from knowledge.errors import Refused
from knowledge.extraction import aliases, reviewing
from knowledge.extraction.admin.base import ids, page
from knowledge.extraction.finding.rules import Name
from knowledge.extraction.models import (
    LONGEST_SENTENCE,
    Document,
    Kind,
    Predicate,
    Sentence,
    Triple,
    tail_kind,
)
from knowledge.store import current_pack

Status = Triple.Status
PER_PAGE = 20  # sentences
NO_TRIPLES = "none"


class Filters(forms.Form):
    status = forms.ChoiceField(choices=[*Status.choices, (NO_TRIPLES, "")], required=False)
    document = forms.ModelChoiceField(Document.objects.all(), required=False)
    relation = forms.ChoiceField(choices=[("", _("所有关系")), *Predicate.choices], required=False)
    q = forms.CharField(required=False, max_length=LONGEST_SENTENCE)

    def chosen(self) -> dict[str, Any]:
        """What is not valid matches nothing, so that a bulk decision never grows by mistake."""
        self.is_valid()
        given = {name: self.cleaned_data.get(name) for name in self.fields}
        return given | {"status": given["status"] or Status.WAITING}

    def sentences(self) -> QuerySet[Sentence]:
        chosen = self.chosen()
        found = Sentence.objects.none() if self.errors else Sentence.objects.all()
        if chosen["document"]:
            found = found.filter(document=chosen["document"])
        return found.filter(text__icontains=chosen["q"]) if chosen["q"] else found

    def triples(self) -> QuerySet[Triple]:
        chosen, found = self.chosen(), Triple.objects.all()
        if self.errors or chosen["document"] or chosen["q"]:
            found = found.filter(sentence__in=self.sentences())
        return found.filter(Q(relation=chosen["relation"]) if chosen["relation"] else Q())


class Piece(NamedTuple):
    text: str
    kind: str  # of the innermost entity that holds it
    triples: str  # the ids of those that it is an end of


def card(sentence: Sentence) -> dict[str, Any]:
    triples = sorted(sentence.triples.all(), key=lambda triple: triple.pk)
    spans = [
        (start, start + len(words), kind, triple.pk)
        for triple in triples
        if triple.status != Status.REJECTED
        for words, kind, start in triple.ends
        if start is not None
    ]
    cuts, pieces = {0, len(sentence.text), *(at for span in spans for at in span[:2])}, []
    for start, end in pairwise(sorted(cuts)):
        over = sorted((b - a, kind, pk) for a, b, kind, pk in spans if a <= start and end <= b)
        kind, owners = over[0][1] if over else "", " ".join(str(pk) for *_, pk in over)
        pieces.append(Piece(sentence.text[start:end], kind, owners))
    return {"sentence": sentence, "pieces": pieces, "triples": triples}


def listing(request: HttpRequest) -> HttpResponse:
    filters = Filters(request.GET)
    chosen, triples = filters.chosen(), filters.triples()
    matching = triples.filter(status=chosen["status"])
    if request.method == "POST":
        _decide_many(request, matching)
        return redirect(request.get_full_path())
    numbers: QuerySet[Any, int]
    if chosen["status"] == NO_TRIPLES:
        numbers = (
            filters.sentences().filter(triples=None).order_by("id").values_list("id", flat=True)
        )
    else:
        numbers = matching.order_by("sentence").values_list("sentence", flat=True).distinct()
    shown = Paginator(numbers, PER_PAGE).get_page(request.GET.get("page"))
    sentences = Sentence.objects.filter(pk__in=list(shown)).select_related("document")
    counts = dict(triples.values_list("status").annotate(Count("id")))
    return page(
        request,
        "review",
        _("审核三元组"),
        filters=filters,
        chosen=chosen,
        tabs=[(status, counts.get(status, 0)) for status in Status],
        total=counts.get(chosen["status"], 0),
        newest=Triple.objects.aggregate(newest=Max("id"))["newest"],
        shown=shown,
        cards=[card(row) for row in sentences.prefetch_related("triples").order_by("id")],
        query=request.GET.urlencode(),
    )


def _decide_many(request: HttpRequest, matching: QuerySet[Triple]) -> None:
    asked = request.POST
    if "all" in asked:  # but none that was found after the page was drawn
        status, triples = (
            asked["all"],
            matching.filter(pk__lte=max(ids(asked.getlist("newest")), default=0)),
        )
    else:
        status, triples = (
            asked.get("picked", ""),
            Triple.objects.filter(pk__in=ids(asked.getlist("id"))),
        )
    if status in Status.values:
        count = reviewing.decide(triples, status, request.user.get_username())
        message = _("%(count)s 个三元组改为“%(status)s”。")
        messages.success(request, message % {"count": count, "status": Status(status).label})


@require_POST
def sentence(request: HttpRequest, id: int) -> HttpResponse:
    """Decides some of a sentence's triples, and answers with its card."""
    row = get_object_or_404(Sentence, pk=id)
    if (status := request.POST.get("status", "")) in Status.values:
        triples = row.triples.filter(pk__in=ids(request.POST.getlist("id")))
        reviewing.decide(triples, status, request.user.get_username())
    context = {"card": card(row), "query": request.GET.urlencode()}
    return render(request, "extraction/card.html", context)


class Correction(forms.Form):
    head = forms.CharField(label=_("主体"), max_length=LONGEST_SENTENCE)
    head_kind = forms.ChoiceField(
        label=_("主体是"),
        choices=[c for c in Kind.choices if c[0] not in (Kind.DEFECT, Kind.VALUE)],
    )
    head_term = forms.CharField(label=_("主体即词表中的（可不填）"), required=False)
    relation = forms.ChoiceField(label=_("关系"), choices=Predicate.choices)
    tail = forms.CharField(label=_("客体"), max_length=LONGEST_SENTENCE)
    tail_term = forms.CharField(label=_("客体即词表中的（可不填）"), required=False)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        for end, kind in self.kinds().items():
            term = given.get(f"{end}_term")
            if term and term not in aliases.terms_for(current_pack(), kind):
                self.add_error(f"{end}_term", _("词表里没有这一类的这个词。"))
        return given

    def kinds(self) -> dict[str, str]:
        given = self.cleaned_data
        return {"head": given.get("head_kind", ""), "tail": tail_kind(given.get("relation", ""))}


def correct(request: HttpRequest, id: int) -> HttpResponse:
    row, query = get_object_or_404(Sentence, pk=id), request.GET.copy()
    wanted = ids(query.pop("triple", []))
    wrong = get_object_or_404(row.triples, pk=wanted[0]) if wanted else None
    back = f"{reverse('admin:extraction_triple_changelist')}?{query.urlencode()}#sentence-{id}"
    form = Correction(
        request.POST or None, initial=vars(wrong) if wrong else {"head_kind": Kind.PART}
    )
    for end in ("head", "tail"):
        form.fields[f"{end}_term"].widget.attrs["list"] = "terms"
    if form.is_valid():
        given, reviewer = form.cleaned_data, request.user.get_username()
        head = Name(given["head"], given["head_kind"])
        meanings = {given[end]: given[f"{end}_term"] for end in ("head", "tail")}
        try:
            reviewing.correct(
                row, wrong, head, given["relation"], given["tail"], reviewer, meanings
            )
        except (Refused, PackError) as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("已采纳：%(head)s → %(tail)s") % given)
            return redirect(back)
    terms = [
        term
        for kind in (Kind.PART, Kind.DEFECT)
        for term in aliases.terms_for(current_pack(), kind)
    ]
    title = _("更正三元组") if wrong else _("补充三元组")
    return page(request, "correct", title, form=form, card=card(row), back=back, terms=terms)
