import errno
import threading
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection

from assistant.models import Team
from assistant.operations.backup import tables
from assistant.operations.storage import WholeFiles, stored_names
from tests.assistant.filing import REPORTS, file_report, picture, talk
from tests.helpers import DECIDED, finish_background_work


def everything():
    rows = {
        table: list(table._base_manager.order_by("pk").values()) for table in tables.all_tables()
    }
    return rows, {name: default_storage.open(name).read() for name in stored_names()}


def add_report(client, colour):
    report = file_report(client)
    photo = SimpleUploadedFile("a.png", picture(colour))
    assert client.post(f"{REPORTS}{report['id']}/photos/", {"photo": photo}).status_code == 201


@pytest.fixture
def archive(me, tmp_path):
    talk(me, DECIDED, "2号主变油箱冒烟 \\u0000")
    add_report(me, "red")
    default_storage.save("models/defect_type-1/weights", ContentFile("first"))
    finish_background_work()
    call_command("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def test_a_restore_brings_back_every_row_and_file_and_only_when_asked(archive, me, settings):
    then = everything()
    add_report(me, "blue")
    default_storage.save("models/defect_type-1/weights", ContentFile("another site's"))
    now = everything()
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", archive)
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", archive)
    assert everything() == now != then

    call_command("restore", archive, replace=True)
    assert everything() == then
    assert (settings.XUNJIAN_HOME / "secret_key").read_text() == settings.SECRET_KEY
    assert archive.stat().st_mode & 0o077 == 0
    assert len(me.get(REPORTS, {"q": "油箱漏油"}).json()["results"]) == 1  # the index follows
    add_report(me, "green")  # new rows get ids that are free


def test_a_damaged_archive_or_a_full_disk_changes_nothing(archive, me, tmp_path, monkeypatch):
    whole, bad = archive.read_bytes(), tmp_path / "bad.zip"
    add_report(me, "blue")
    now = everything()
    for content in b"", b"text,label", whole[:-200], whole.replace(b"first", b"fir5t"):
        bad.write_bytes(content)
        with pytest.raises(CommandError, match="damaged"):
            call_command("restore", bad, replace=True)
    with zipfile.ZipFile(archive) as source, zipfile.ZipFile(bad, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, b"" if name == "tables/auth.user.jsonl" else source.read(name))
    with pytest.raises(CommandError, match="Nothing was restored"):
        call_command("restore", bad, replace=True)
    assert everything() == now

    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    default_storage.delete("models/defect_type-1/weights")
    now = everything()
    monkeypatch.setattr(WholeFiles, "_save", full)
    with pytest.raises(CommandError, match="No space"):
        call_command("restore", archive, replace=True)
    assert everything() == now
    monkeypatch.setattr(tables, "schema", list)
    with pytest.raises(CommandError, match="another release"):
        call_command("restore", archive, replace=True)


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(inspector, tmp_path, monkeypatch):
    def write():
        user = User.objects.create_user("latecomer")
        user.memberships.create(team=Team.objects.get(), role="inspector")
        connection.close()

    def dump_while_another_writes(table, dump=tables.dump):
        if table is tables.all_tables()[0]:
            writer = threading.Thread(target=write)
            writer.start()
            writer.join()
        return dump(table)

    monkeypatch.setattr(tables, "dump", dump_while_another_writes)
    call_command("backup", tmp_path)
    assert User.objects.count() == 2
    call_command("restore", *tmp_path.glob("xunjian-*.zip"), replace=True)
    assert [*User.objects.all()] == [inspector]
