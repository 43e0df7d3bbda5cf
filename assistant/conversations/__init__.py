"""Stored conversations, and the background work that answers them."""
