from assistant.models.conversations import Assessment, Conversation, Message, SecondOpinion

__all__ = ["Assessment", "Conversation", "Message", "SecondOpinion"]
