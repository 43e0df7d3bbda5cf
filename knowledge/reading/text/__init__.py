"""What a text holds, before it is held against the standards."""
