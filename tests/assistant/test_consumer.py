from uuid import uuid4

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator

from assistant import tasks
from assistant.asgi import application
from assistant.conversations import answering
from assistant.conversations.layer import LocalLayer
from assistant.models import Message
from assistant.web.consumer import SIGNED_OUT
from tests.assistant.filing import queue, rule
from tests.helpers import DECIDED, OPEN, finish_background_work

WAIT = 30


@pytest.fixture
async def connect(client, inspector):
    await client.aforce_login(inspector)
    conversation, opened = uuid4(), []

    async def open_socket(after=0, origin=b"http://testserver"):
        cookie = f"sessionid={client.cookies['sessionid'].value}".encode()
        headers = [(b"host", b"testserver"), (b"origin", origin), (b"cookie", cookie)]
        url = f"/ws/conversations/{conversation}/?after={after}"
        opened.append(socket := WebsocketCommunicator(application, url, headers))
        is_open, _ = await socket.connect(WAIT)
        return socket if is_open else None

    yield open_socket
    for socket in opened:
        await socket.disconnect(timeout=WAIT)


async def until(socket, **wanted):
    """The events up to the first that has the wanted fields."""
    events = [await socket.receive_json_from(WAIT)]
    while not wanted.items() <= events[-1].items():
        events.append(await socket.receive_json_from(WAIT))
    return events


async def say(socket, text, client_id):
    await socket.send_json_to({"text": text, "client_id": client_id})
    return (await until(socket, client_id=client_id, complete=True))[-1]


async def test_errors_leave_the_socket_open(connect):
    socket = await connect()
    for frame, code in [
        ('{"text": ""}', "empty_text"),
        ('{"text": "%s"}' % ("油" * 2001), "text_too_long"),
        ('{"text": "\\u0000"}', "invalid_text"),
        ("{broken", "invalid_json"),
        ("[" * 100_000, "invalid_json"),
        ("null", "invalid_json"),
    ]:
        await socket.send_to(frame)
        assert (await until(socket, type="error"))[-1]["error"]["code"] == code
    assert (await say(socket, DECIDED.ljust(2000, "。"), "a"))["reply"]["level"] == "严重"


async def test_messages_sent_together_are_answered_in_order(connect):
    socket = await connect()
    for client_id, text in enumerate([OPEN, "3秒一滴"]):
        await socket.send_json_to({"text": text, "client_id": str(client_id)})
    assert (await say(socket, "油位正常", "last"))["reply"]["level"] == "严重"


async def test_a_reconnect_misses_nothing_and_a_resend_files_nothing(connect):
    first = await connect()
    await say(first, OPEN, "a")
    answered = await say(first, "渗油", "b")
    second = await connect(after=1)
    assert await until(second, type="ready") == [answered, {"type": "ready"}]
    assert await say(second, "渗油", "b") == answered
    assert await Message.objects.acount() == 2


async def test_a_message_whose_work_was_lost_is_answered_on_reconnecting(connect, monkeypatch):
    first = await connect()
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "request_answers", lambda conversations: [])
        await first.send_json_to({"text": DECIDED})
        await until(first, seq=1, reply=None)
    assert (await until(await connect(), complete=True))[-1]["reply"]["level"] == "严重"


async def test_a_ping_makes_up_for_a_lost_push(connect, monkeypatch):
    socket = await connect()
    monkeypatch.setattr(LocalLayer, "post", lambda *args: None)
    await socket.send_json_to({"text": DECIDED})
    await until(socket, seq=1)
    await sync_to_async(finish_background_work)()
    await socket.send_json_to({"type": "ping", "after": 0})
    assert (await until(socket, complete=True))[-1]["reply"]["level"] == "严重"


async def test_the_card_does_not_wait_for_the_opinion(connect, monkeypatch):
    socket = await connect()
    monkeypatch.setattr(answering, "give_opinions", lambda messages: None)
    await socket.send_json_to({"text": DECIDED})
    while not (event := await socket.receive_json_from(WAIT)).get("reply"):
        pass
    assert (event["reply"]["level"], event["reply"]["opinion"]["status"]) == ("严重", "pending")


async def test_another_origin_is_refused(connect):
    assert await connect(origin=b"http://testserver:8001") is None


async def test_another_user_is_closed_out_unread(connect, client, stranger):
    await say(await connect(), OPEN, "a")
    await client.aforce_login(stranger)
    assert (await (await connect()).receive_output(WAIT))["code"] == SIGNED_OUT


async def test_logging_out_ends_the_socket(connect, client):
    socket = await connect()
    await until(socket, type="ready")
    await sync_to_async(client.logout)()
    await socket.send_json_to({"text": OPEN})
    assert (await socket.receive_output(WAIT))["code"] == SIGNED_OUT
    assert not await Message.objects.aexists()


async def test_a_decision_reaches_the_chat_at_once_and_after_a_reconnect(connect, boss):
    socket = await connect()
    await say(socket, "1号主变油箱冒烟", "a")
    (item,) = await sync_to_async(queue)(boss)
    await sync_to_async(rule)(boss, item, "confirm", level="严重", note="是水汽")
    for each in socket, await connect(after=1):
        told = {"words": []}
        while not told["words"]:
            (told,) = (await until(each, type="supervision"))[-1]["escalations"]
        assert (told["status"], told["words"][0]["note"]) == ("confirmed", "是水汽")


@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "changed"}])
async def test_an_idle_socket_ends_with_its_session(connect, inspector, monkeypatch, change):
    monkeypatch.setattr("assistant.web.consumer.WATCH_SECONDS", 0.05)
    socket = await connect()
    await until(socket, type="ready")
    await type(inspector).objects.aupdate(**change)
    assert (await socket.receive_output(WAIT))["code"] == SIGNED_OUT


async def test_a_socket_opened_early_gets_nothing_of_whoever_takes_its_id(
    connect, client, stranger
):
    early = await connect()
    await until(early, type="ready")
    client.cookies.clear()
    await client.aforce_login(stranger)
    await say(await connect(), OPEN, "a")
    assert (await early.receive_output(WAIT))["code"] == SIGNED_OUT
