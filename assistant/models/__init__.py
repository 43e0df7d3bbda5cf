from assistant.models.audits import Audit
from assistant.models.conversations import Assessment, Conversation, Message, SecondOpinion
from assistant.models.escalations import Delivery, Escalation, Sighting
from assistant.models.events import Event
from assistant.models.policy import Policy, ReviewRule
from assistant.models.reports import Figures, Photo, Report
from assistant.models.teams import Membership, Team
from assistant.models.workers import Worker

__all__ = [
    "Assessment",
    "Audit",
    "Conversation",
    "Delivery",
    "Escalation",
    "Event",
    "Figures",
    "Membership",
    "Message",
    "Photo",
    "Policy",
    "Report",
    "ReviewRule",
    "SecondOpinion",
    "Sighting",
    "Team",
    "Worker",
]
