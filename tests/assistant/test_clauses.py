import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from assistant.models import Escalation, Policy
from knowledge.clauses.models import FiledNote
from tests.assistant.filing import code, queue, rule, submit, talk
from tests.helpers import cited, finish_background_work
from tests.knowledge.clauses.checklist import CHECKLIST

NOTE = "楼梯间有杂物"
FILED = "描述,条款\n排插串着排插用,K05\n排插没固定,k05\n排插没固定,K05\n没有这条,K99\n"


@pytest.fixture(autouse=True)
def checklist(small_site, tmp_path, capsys):
    (file := tmp_path / "checklist.csv").write_text(CHECKLIST, encoding="utf-8")
    call_command("import_standard", file, "--name", "检查表", "--publish")
    capsys.readouterr()


def assess(client, text):
    return client.post("/api/v1/assessments/", {"text": text}, "json").json()


def test_a_note_is_answered_and_filed_at_the_level_that_the_inspector_gives(me):
    reply = assess(me, NOTE)
    assert (cited(reply)[0], reply["opinion"]["status"]) == ("K02", "skipped")
    (draft,) = talk(me, NOTE)
    assert (draft["form"]["defect_type"], draft["form"]["level"]) == ("消防", "")
    assert code(submit(me, draft, asset="楼梯间")) == (400, "invalid")
    report = submit(me, draft, asset="楼梯间", level="一般").json()
    assert "楼梯间不得堆放杂物" in me.get(report["page"]).text
    finish_background_work()
    assert not Escalation.objects.exists()


def test_what_may_be_dangerous_still_reaches_a_supervisor(me, boss):
    (draft,) = talk(me, "配电箱没有上锁，箱内有杂物")
    (item,) = queue(boss)
    assert draft["form"]["defect_type"] == "用电"
    assert "箱内不得存放杂物" in boss.get(Escalation.objects.get().get_absolute_url()).text
    assert rule(boss, item, "confirm").status_code == 200


def test_a_sites_rule_may_escalate_a_type_of_note(me, boss):
    Policy.current().rules.create(defect_type="消防", reason="消防问题须复核")
    assert assess(me, NOTE)["escalation_reasons"] == ["消防问题须复核"]
    (item,) = queue(boss)
    assert not Escalation.objects.get().is_critical
    assert rule(boss, item, "confirm").status_code == 200
    assert me.get("/api/v1/reports/").json()["results"][0]["level"] == "一般"


def test_the_path_is_in_the_graph(me):
    path = assess(me, NOTE)["findings"][0]["path"]
    assert me.get("/api/v1/criteria/K02/").json()["edges"] == path
    edges = me.get("/api/v1/graph/cited/?criterion=K02").json()["edges"]
    assert [edge["relation"] for edge in edges] == [step["relation"] for step in path]


def test_whoever_is_signed_in_can_search(me, client):
    found = me.get("/api/v1/clauses/?q=油箱漏油").json()
    levels = {clause["id"]: clause["level"] for clause in found["results"]}
    assert (levels["K08"], levels["D0691"]) == (None, "严重")
    assert me.get("/api/v1/clauses/?q=油箱漏油&page=9").json()["results"] == []
    assert code(me.get("/api/v1/clauses/", {"q": "油" * 101})) == (400, "invalid")
    page = me.get("/clauses/", {"q": "闭门器<b>", "page": "x"}).text
    assert ("防火门应保持关闭" in page, "<b>" in page) == (True, False)
    assert [client.get(url).status_code for url in ("/clauses/", "/api/v1/clauses/")] == [302, 401]


def test_filed_notes_count_at_once_and_are_imported_once(me, tmp_path, capsys):
    assert "K05" not in cited(assess(me, "排插没有固定好"))[:1]
    (file := tmp_path / "filed.csv").write_text(FILED, encoding="gbk")
    for added in 2, 0:
        with pytest.raises(CommandError, match=r"row 5: .*K99"):
            call_command("import_filed_notes", file, "--json")
        assert json.loads(capsys.readouterr().out)["added"] == added
    assert cited(assess(me, "排插没有固定好"))[0] == "K05"


def test_an_admin_imports_filed_notes(as_user, admin_user, me):
    def upload(client, content):
        file = SimpleUploadedFile("filed.csv", content)
        return client.post("/admin/clauses/filednote/import/", {"file": file}, follow=True).text

    upload(me, FILED.encode())
    assert "已损坏" in upload(as_user(admin_user), b"PK\x03\x04")
    assert not FiledNote.objects.exists()
    assert "新增 2 条，已有 1 条，未导入 1 条" in upload(as_user(admin_user), FILED.encode())
