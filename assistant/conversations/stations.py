"""Where a conversation stands: at the station last named in it, or else at the team's."""

from datetime import timedelta
from functools import reduce

from assistant.models import Message
from assistant.people.roles import stations_of
from knowledge.assets.inventory import Inventory

A_SHIFT = timedelta(hours=12)  # after which a station that was named says nothing
MOST_RECALLED = 50


def inventories_for(
    inventory: Inventory | None, message: Message, topic_seq: int
) -> tuple[Inventory | None, Inventory | None]:
    """As it was when the open topic began, and as it is for a topic that this message begins."""
    if inventory is None:
        return None, None
    home = inventory.at(stations_of(message.conversation.user_id))
    if message.seq == 1:
        return home, home
    recent = Message.objects.filter(
        conversation=message.conversation_id, seq__lt=message.seq
    ).order_by("-seq")
    said = list(recent.values_list("seq", "sent_at", "text")[:MOST_RECALLED])[::-1]
    began = next((at for seq, at, _text in said if seq == topic_seq), message.sent_at)
    before = [text for seq, at, text in said if seq < topic_seq and began - at < A_SHIFT]
    since = [text for _seq, at, text in said if message.sent_at - at < A_SHIFT]
    return reduce(Inventory.after, before, home), reduce(Inventory.after, since, home)
