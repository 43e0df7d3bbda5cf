from uuid import uuid4

import pytest
from django.core.management import call_command

from assistant.bootstrap import create_first_admin
from assistant.conversations.records import file_message
from assistant.home import open_home, secret_key
from training import runs


@pytest.mark.parametrize(
    "url", ["/", "/chat/", f"/chat/{uuid4()}/", "/history/", "/status/"], ids=len
)
def test_pages_need_a_login(client, small_site, url):
    assert client.get(url).url.startswith("/login/")


def test_a_conversation_is_listed_as_text_and_only_for_its_author(client, inspector, stranger):
    message = file_message(inspector, uuid4(), text="<b>漏油</b>", client_id="a", in_chat=True)
    url = f"/chat/{message.conversation_id}/"
    client.force_login(inspector)
    assert client.get("/").url == url
    assert "&lt;b&gt;漏油" in client.get("/history/").text
    client.force_login(stranger)
    assert client.get(url).status_code == 404
    assert "漏油" not in client.get("/history/").text


def test_examples_and_their_score_are_shown_as_generated(small_site, admin_client):
    runs.train(small_site, runs.FAST)
    assert "不代表现场准确率" in admin_client.get("/status/").text
    assert "由标准生成" in admin_client.get("/admin/training/example/").text


def test_the_first_admins_password_is_given_once(small_site, client):
    password = create_first_admin()
    assert client.post("/login/", {"username": "admin", "password": password}).url == "/"
    assert create_first_admin() is None


def test_each_site_keeps_a_private_key_of_its_own(tmp_path):
    one, other = open_home(str(tmp_path / "one")), open_home(str(tmp_path / "other"))
    assert secret_key(one) == secret_key(one) != secret_key(other)
    assert (one / "secret_key").stat().st_mode & 0o077 == 0


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out
