"""The replay format's version, and the migrations that lead to it."""

from game.support.migrations import Migrations

VERSION = 2

# By the version that it reads: a function of `header` and `arrays`, both as the file has them. It
# is called for road races too, and with no arrays when only the header is wanted.
# Version 1 needs none, since all that it lacks has a default.
MIGRATIONS: Migrations = {}
