"""The errors that users see as a sentence instead of a traceback."""


class UserError(Exception):
    """Bad input or an unusable file. The message names the file, the place and the cause."""


class TooNew(UserError):
    """The file is not damaged, but only a later version of the program can read it."""


class Unusable(Exception):
    """One race or lab test cannot be used, though the others in its file still can."""
