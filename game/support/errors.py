"""The one kind of error that users see as a sentence instead of a traceback."""


class UserError(Exception):
    """Bad input or an unusable file. The message names the file, the place and the cause."""


class TooNew(UserError):
    """A sound file, which only a later version can read."""


class Unusable(Exception):
    """Why one race or test cannot be used. The others of its file still can."""
