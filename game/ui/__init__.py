import os

# Without this, pygame prints a greeting that would spoil the output of --json.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
