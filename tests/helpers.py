from assistant import tasks
from assistant.conversations import queues
from assistant.replies.standards import compose
from knowledge.reading.dialogue import advance, resume

DECIDED = "1号主变油箱漏油，每3秒一滴，油位正常"
OPEN = "1号主变油箱漏油"
JOB = "110kV母差保护改造"
OFF_TOPIC = "今天食堂吃什么"


def reply_to(pack, *messages):
    """What the standards say after the last of the messages."""
    return compose(*advance(resume(pack, messages[:-1]), messages[-1]))


def cited(reply):
    return [clause["id"] for finding in reply["findings"] for clause in finding["clauses"]]


def finish_background_work():
    for batcher in queues.ALL:
        batcher.join()
    for threads in (tasks._background, tasks._audits):
        threads.submit(int).result()


def quietly(done, total):
    pass
