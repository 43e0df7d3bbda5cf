import io
from itertools import product

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from classifiers.extraction.options import Options
from knowledge import store
from knowledge.errors import Refused
from knowledge.extraction import documents, reviewing, training
from knowledge.extraction.finding import learned
from knowledge.extraction.finding.rules import Name
from knowledge.extraction.models import Document, Sentence, Training, Triple
from knowledge.models import Change
from tests.knowledge.files.making import saved

REPORT = "1号主变油箱渗油<script>。\n套管无裂纹。\n均压圆环松动，呼吸器桶发黏。\n天气晴。"
ACT, REPORTS, REVIEW = (
    f"admin:extraction_{name}" for name in ("act", "document_changelist", "triple_changelist")
)


def run_at_once(*command):
    call_command(*(word for word in command if word != "--background"), stdout=io.StringIO())


@pytest.fixture(autouse=True)
def site(db, settings, tmp_path, pack, monkeypatch):
    settings.XUNJIAN_HOME, settings.XUNJIAN_COMMAND_RUNNER = tmp_path, f"{__name__}.run_at_once"
    monkeypatch.setattr(store, "_snapshot", lambda name: pack)
    store.load_starter()


@pytest.fixture
def act(admin_client, django_capture_on_commit_callbacks):
    def act(**asked):
        with django_capture_on_commit_callbacks(execute=True):
            response = admin_client.post(reverse(ACT), asked)
        return admin_client.get(response.url).text

    return act


def text_file(text=REPORT, name="报告.txt", encoding="utf-8"):
    return SimpleUploadedFile(name, text.encode(encoding))


def listed(**filters):
    return {f"{t.head} {t.tail}" for t in Triple.objects.filter(**filters)}


def test_the_same_report_in_any_form_is_taken_once(act):
    word = docx.Document()
    for line in REPORT.splitlines():
        word.add_paragraph(line)
    act(files=[SimpleUploadedFile("报告.docx", saved(word))])
    first = list(Triple.objects.values())
    assert {"1号主变 油箱", "油箱 渗油"} <= listed(status="waiting")
    assert "没有重复添加" in act(
        files=[text_file(REPORT.replace("\n", "\r\n\r\n"), encoding="gbk")]
    )
    act(again=Document.objects.get(state="done").pk)
    assert list(Triple.objects.values()) == first


def test_a_bad_file_is_named_and_holds_up_no_other(act, tmp_path):
    assert "坏.docx" in act(files=[SimpleUploadedFile("坏.docx", b"PK\3\4"), text_file()])
    assert Document.objects.get().name == "报告.txt"

    (tmp_path / "good.txt").write_text("套管破损。", encoding="utf-8")
    (tmp_path / "empty.txt").touch()
    with pytest.raises(CommandError, match=r"empty\.txt"):
        call_command("extract_triples", tmp_path / "good.txt", tmp_path / "empty.txt")
    assert Document.objects.count() == 1
    call_command("extract_triples", tmp_path / "good.txt", stdout=(out := io.StringIO()))
    assert out.getvalue() == "套管\thas_defect\t破损\twaiting\t套管破损。\n"


def test_work_whose_process_died_is_taken_up():
    documents.add(REPORT.encode(), "报告.txt")
    Document.objects.update(state="running")
    run_at_once("extract_triples", "--queued")
    assert Document.objects.get().state == "done" and "油箱 渗油" in listed()


def test_the_review_page_marks_the_spans_and_keeps_text_as_text(act, admin_client, client):
    act(files=[text_file()])
    page = admin_client.get(reverse(REVIEW)).text
    leak = Triple.objects.get(tail="渗油")
    assert f'<mark class="defect" data-triples="{leak.pk}">渗油</mark>&lt;script&gt;' in page
    assert "天气晴" not in page
    assert "天气晴" in admin_client.get(reverse(REVIEW), {"status": "none"}).text
    for name in ACT, REPORTS, REVIEW:
        assert "login" in client.post(reverse(name)).url


def test_a_decision_is_not_overwritten_by_a_later_one_or_by_extracting_again(act, admin_client):
    act(files=[text_file()])
    leak = Triple.objects.get(tail="渗油")
    url = reverse("admin:extraction_sentence", args=[leak.sentence_id])
    for status in "accepted", "rejected":
        admin_client.post(url, {"id": leak.pk, "status": status})
    act(again=leak.sentence.document_id)
    assert listed(status="accepted", reviewer="admin") == {"油箱 渗油"}
    assert "请先撤销" in act(remove=leak.sentence.document_id)
    admin_client.post(url, {"id": leak.pk, "status": "waiting"})
    act(remove=leak.sentence.document_id)
    assert not Sentence.objects.exists()


def test_deciding_in_bulk_keeps_to_the_filter_and_to_what_was_there(act, admin_client):
    act(files=[text_file()])
    asked = {"all": "accepted", "newest": Triple.objects.latest("id").pk}
    act(files=[text_file("油箱锈蚀。")])
    admin_client.post(f"{reverse(REVIEW)}?document=999", asked)
    assert not listed(status="accepted")
    admin_client.post(f"{reverse(REVIEW)}?relation=has_defect&q=油箱", asked)
    assert listed(status="accepted") == {"油箱 渗油"}
    rust = Triple.objects.get(tail="锈蚀")
    admin_client.post(reverse(REVIEW), {"picked": "rejected", "id": [rust.pk, "x", "9" * 30]})
    assert listed(status="rejected") == {"油箱 锈蚀"}


def test_a_correction_replaces_a_triple_and_proposes_its_new_word(act, admin_client):
    act(files=[text_file()])
    wrong = Triple.objects.get(tail="松动")
    url = f"{reverse('admin:extraction_correct', args=[wrong.sentence_id])}?triple={wrong.pk}"
    asked = {"head": "呼吸器桶", "head_kind": "part", "relation": "has_defect", "tail": "发黏"}
    assert "报告里没有" in admin_client.post(url, asked | {"tail": "发粘"}).text
    assert "词表里没有" in admin_client.post(url, asked | {"tail_term": "油箱"}).text
    assert not Change.objects.exists()

    admin_client.post(url, asked | {"tail_term": "老化"})
    right = Triple.objects.get(status="accepted")
    assert right.ends == [("呼吸器桶", "part", 7), ("发黏", "defect", 11)]
    assert Triple.objects.get(status="rejected") == wrong
    proposed = " ".join(Change.objects.values_list("address_json", flat=True))
    assert '"老化", "发黏"' in proposed and '"呼吸器", "呼吸器桶"' in proposed
    with pytest.raises(Refused, match="别人"):
        reviewing.correct(wrong.sentence, wrong, Name("圆环", "part"), "has_defect", "松动", "li")


def test_known_words_are_not_proposed(act):
    act(files=[text_file("110kV 1号主变A相套管渗油，储油柜油位过低。")])
    assert reviewing.decide(Triple.objects.all(), "accepted", "li") == 4
    assert not Change.objects.exists()


def test_review_teaches_wording_that_the_pack_lacks(act, monkeypatch, tmp_path):
    monkeypatch.setattr(training, "LEAST_SENTENCES", 40)
    monkeypatch.setattr(learned, "OPTIONS", Options(hidden=24, rate=1e-2))
    monkeypatch.setattr(learned, "MOST_EPOCHS", 10)
    pairs = product(
        ["油箱", "套管", "法兰", "阀门", "风扇"], ["发黏", "起毛", "泛碱"], ["今日", "昨夜", "上午"]
    )
    lines = {f"{day}{part}{defect}。": (part, defect) for part, defect, day in pairs}
    act(files=[text_file("\n".join(lines)), text_file("今夜法兰泛碱。")])
    assert not listed() and "至少要审完 40" in act(train="")
    for sentence in Sentence.objects.filter(text__in=lines):
        part, defect = lines[sentence.text]
        reviewing.correct(sentence, None, Name(part, "part"), "has_defect", defect, "li")

    assert "使用中" in act(train="")
    run = Training.objects.get()
    assert run.f1_before == 0 and run.f1 > 0.9
    assert listed(status="waiting", origin="model") == {"法兰 泛碱"}

    rows = "1 油箱 _ NOUN _ _ 2 nsubj _ SpaceAfter=No\n2 发黏 _ VERB _ _ 0 root _ _\n\n"
    (tmp_path / "trees.conllu").write_text(rows.replace(" ", "\t") * 3, encoding="utf-8")
    run_at_once("train_extractor", "--treebank", str(tmp_path / "trees.conllu"))
    assert "没有更准" in act(train="")
    assert training.in_service() == run and Training.objects.latest("id").parser.f1 == 1

    run.archive.storage.delete(run.archive.name)
    documents.queue(Document.objects.all())
    with pytest.raises(CommandError, match="missing or damaged"):
        run_at_once("extract_triples", "--queued")
    assert set(Document.objects.values_list("state", flat=True)) == {"failed"}
    act(withdraw=run.pk)
    act(again=Document.objects.latest("id").pk)
    assert not listed(status="waiting")
