"""Limits on what a client may send, and guards on what pages and logs may hold."""
