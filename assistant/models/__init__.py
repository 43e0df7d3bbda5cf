from assistant.models.audits import Audit
from assistant.models.conversations import Assessment, Conversation, Message, SecondOpinion
from assistant.models.reports import Photo, Report, ReportEvent
from assistant.models.teams import Membership, Team

__all__ = [
    "Assessment",
    "Audit",
    "Conversation",
    "Membership",
    "Message",
    "Photo",
    "Report",
    "ReportEvent",
    "SecondOpinion",
    "Team",
]
