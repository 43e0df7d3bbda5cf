"""The supervisors' queue: what enters it, what is decided, and its timers."""
