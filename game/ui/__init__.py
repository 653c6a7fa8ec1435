import os

# pygame greets on standard output, which belongs to --json.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
