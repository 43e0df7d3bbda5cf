import gettext
import json
import re
import shutil
import subprocess
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

from assistant.conversations import answering, records
from assistant.models import Escalation, Message
from tests.assistant.filing import REPORTS, submit, talk, workbook
from tests.helpers import DECIDED, finish_background_work

ROOT = Path(__file__).parents[2]
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]+")
IN_ENGLISH = (
    "No. 1 main transformer tank is leaking oil, one drop every 3 seconds, oil level normal"
)


def messages_in(catalogue, folder):
    """Each entry of a .po file, with its own words where it has no translation."""
    source = subprocess.check_output(["msgen", catalogue])
    subprocess.run(["msgfmt", "-f", "-o", folder / "all.mo", "-"], input=source, check=True)
    with (folder / "all.mo").open("rb") as compiled:
        return {
            key: text for key, text in gettext.GNUTranslations(compiled)._catalog.items() if key
        }


@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_every_message_in_the_source_has_compiled_english(
    domain, program, tmp_path, monkeypatch, settings, rf
):
    program("xgettext")
    with translation.override("en"):
        in_scripts = JavaScriptCatalog(packages=["assistant"])
        in_scripts.get(rf.get("/"))
        english = {"django": translation.gettext, "djangojs": in_scripts.translation.gettext}[
            domain
        ]
        for package in "assistant", "knowledge", "templates", "training":
            skipped = shutil.ignore_patterns("locale", "packs", "__pycache__")
            shutil.copytree(ROOT / package, tmp_path / package, ignore=skipped)
        monkeypatch.chdir(tmp_path)
        with monkeypatch.context() as patch:
            patch.setattr("django.conf.settings.LOCALE_PATHS", [tmp_path / "locale"])
            call_command("makemessages", locale=["en"], domain=domain, verbosity=0)
        found = messages_in(tmp_path / f"locale/en/LC_MESSAGES/{domain}.po", tmp_path)
        assert len(found) > 50
        assert [message for message in found if CHINESE.search(english(message))] == []
        kept = messages_in(ROOT / f"assistant/locale/en/LC_MESSAGES/{domain}.po", tmp_path)
        assert {message: english(message) for message in kept} == kept


def test_english_pages_errors_and_exports_hold_no_chinese(small_site, as_user, admin_user):
    me, conversation = as_user(admin_user), uuid4()
    me.post("/language/", {"language": "en"})
    (draft,) = talk(me, IN_ENGLISH, conversation=conversation)
    refused = submit(me, draft, level="一般", defect_type="锈蚀老化")
    report = submit(me, draft, level="一般", override_reason="tightened").json()
    log = SimpleUploadedFile("log.csv", f'text,level\n"{IN_ENGLISH}",general'.encode())
    audit = me.post("/audits/", {"file": log})["Location"]
    finish_background_work()

    pages = ["/login/", "/password/", f"/chat/{conversation}/", "/history/", "/absent/"]
    pages += ["/reports/", report["page"], "/audits/", audit, "/admin/assistant/assessment/"]
    pages += ["/status/", "/admin/", "/admin/training/run/", "/admin/training/wordweight/add/"]
    pages += [
        "/queue/",
        "/queue/?decided",
        "/dashboard/",
        Escalation.objects.get().get_absolute_url(),
    ]
    pages += [f"/admin/assistant/{page}/" for page in ("policy/1/change", "event", "team/add")]
    texts = {url: me.get(url).text for url in pages}
    for url in REPORTS + "export/", audit + "result/":
        texts[url] = str(list(workbook(me.get(url)).active.values))
    texts["errors"] = refused.text + me.post("/api/v1/assessments/", {"text": ""}).text
    # Codes stay Chinese, and the switch names Chinese in Chinese.
    hidden = re.compile(r'(value|data-level)="[^"]*"|>\s*简体中文|<script id="setup".*')
    found = {url: CHINESE.findall(hidden.sub("", text)) for url, text in texts.items()}
    assert {url: words for url, words in found.items() if words} == {}
    assert "recorded too low" in texts[audit]


def test_a_message_is_answered_in_the_language_that_it_was_sent_in(inspector):
    conversation = uuid4()
    for language in "en", "zh-hans":
        with translation.override(language):
            records.file_message(
                inspector, conversation, text=DECIDED, client_id=language, in_chat=False
            )
    answering.answer([conversation])
    english, chinese = (m.assessment.reply["message"] for m in Message.objects.order_by("seq"))
    assert ("serious" in english, "严重" in chinese) == (True, True)


def test_the_command_answers_english_in_english(small_site, capsys):
    call_command("assess", IN_ENGLISH, "--json")
    assert "serious" in json.loads(capsys.readouterr().out)["message"]
