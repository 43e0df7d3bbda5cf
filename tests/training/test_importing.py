import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from training.labelling import deciding, exporting, labels
from training.models import Example, LabelSet, Task
from training.retraining import generated

JOBS = [("母差保护改造", "III"), ("主变保护定检", "III"), ("更换打印机", "V")]


def stored(label_set, *fields):
    return list(label_set.examples.order_by("id").values_list("text", "label", *fields))


def merged_workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["作业台账"],
        [],
        ["作业内容", "风险等级"],
        ["母差保护改造", "Ⅲ级"],
        ["主变保护定检"],
    ):
        book.active.append(row)
    book.active.append(["更换打印机", 5])
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B4:B5")
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        merged_workbook(),
        "台账;\r\n;\r\n作业内容;风险等级\r\n母差保护改造;三级\r\n;\r\n主变保护定检;ⅲ\r\n更换打印机;五级".encode(
            "gbk"
        ),
        "Label\tTEXT\n3级\t母差保护改造\niii\t主变保护定检\nV\t更换打印机".encode("utf-16"),
    ],
    ids=["merged", "gbk", "utf-16"],
)
def test_a_file_as_excel_saves_it_reads_like_a_clean_one(site, load, content):
    jobs = labels.built_in(site, Task.JOB_LEVEL)
    assert (load(jobs, content).errors, stored(jobs)) == ([], JOBS)
    again = load(jobs, JOBS)
    assert (again.added, again.known, stored(jobs)) == ([], 3, JOBS)


def test_each_bad_row_is_named_and_the_rest_are_imported(site, load):
    levels = labels.built_in(site, Task.DEFECT_LEVEL)
    rows = [
        ("套管 破裂", "危急缺陷"),
        ("", "一般"),
        ("锈蚀", "III"),
        ("套管破裂", "一般"),
        ("漏油", "/"),
    ]
    plan = load(levels, [*rows, ("长" * 2001, "一般")])
    assert [where for where, _error in plan.errors] == ["3", "4", "5", "7"]
    assert stored(levels, "reason") == [("套管 破裂", "危急", ""), ("漏油", "", "unsure")]
    load(levels, [("漏油", "严重")])
    assert stored(levels, "reason")[1] == ("漏油", "严重", "")


def test_a_sets_own_labels_are_kept_as_they_are_written(load):
    rows = [("a", "major"), ("b", "Major"), ("c", "1"), ("d", "三级"), ("e", "Ⅲ级")]
    assert load(LabelSet(name="own"), rows).new_labels == ["major", "1", "III"]


def test_labels_for_review_wait_in_the_queue(load):
    own = load(LabelSet(name="own"), JOBS, review=True).label_set
    assert {label for _text, label in stored(own)} == {""}
    assert deciding.accept_suggestions(own.examples.all(), None) == 3
    assert stored(own) == JOBS


@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_an_export_imports_back_whole_and_never_runs(site, load, suffix):
    jobs = labels.built_in(site, Task.JOB_LEVEL)
    generated.refresh(site, Task.JOB_LEVEL)
    load(jobs, [("=1+2", "V"), ("-25℃作业", "IV"), ('"两行,\n""引号"""', ""), ("＠废弃", "V")])
    deciding.discard(jobs.examples.filter(text="＠废弃"), None)
    content = exporting.export(jobs.examples.all(), suffix)
    if suffix == "csv":
        assert "\n'=1+2,V" in content.decode()
    else:
        sheet = openpyxl.load_workbook(io.BytesIO(content)).active
        assert {cell.data_type for cell in sheet["A"]} == {"s"}
    fields = "part", "origin", "criterion", "discarded", "reason"
    assert stored(load(LabelSet(name="copy"), content).label_set, *fields) == stored(jobs, *fields)
    again = load(jobs, content)
    assert (again.added, again.errors) == ([], [])


def test_unknown_headings_are_mapped_on_the_preview(site, admin_client):
    content = "安全检查\n序号;情况;归类;归类\n1;<b>灭火器过期;旧;消防\n2;;旧;电气".encode("gbk")
    upload = reverse("admin:training_upload")
    url = admin_client.post(upload, {"file": SimpleUploadedFile("检查.csv", content)}).url
    assert "请选择文本所在的列" in admin_client.get(url).text
    columns = {"text": "情况", "label": "归类 #4"}
    preview = admin_client.get(url, columns)
    assert "&lt;b&gt;灭火器过期" in preview.text
    assert (preview.context["errors"], Example.objects.count()) == ([("4", "没有文本。")], 0)
    admin_client.post(url, columns)
    assert stored(LabelSet.objects.get(name="检查")) == [("<b>灭火器过期", "消防")]
    broken = admin_client.post(upload, {"file": SimpleUploadedFile("a.xlsx", b"PK\x03\x04")})
    assert "无法读取 a.xlsx" in broken.text


def test_the_command_asks_for_a_column_that_it_cannot_find(site, tmp_path):
    (file := tmp_path / "t.csv").write_text("text,kind\nleaking,oil", encoding="utf-8")
    with pytest.raises(CommandError, match="--label column from: text, kind"):
        call_command("import_labels", file, set="own")
    call_command("import_labels", file, set="own", label="kind")
    assert stored(LabelSet.objects.get(name="own")) == [("leaking", "oil")]
