"""The admin screens and commands that edit the standards."""
