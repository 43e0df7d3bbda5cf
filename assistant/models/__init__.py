from assistant.models.audits import Audit
from assistant.models.conversations import Assessment, Conversation, Message, SecondOpinion
from assistant.models.reports import Photo, Report, ReportEvent

__all__ = [
    "Assessment",
    "Audit",
    "Conversation",
    "Message",
    "Photo",
    "Report",
    "ReportEvent",
    "SecondOpinion",
]
