"""Defect reports and job assessments: from a draft beside the chat to a closed record."""
