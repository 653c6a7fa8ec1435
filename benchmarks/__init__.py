import game.ui  # noqa: F401 (before pygame, whose greeting would spoil `bench --json`)
