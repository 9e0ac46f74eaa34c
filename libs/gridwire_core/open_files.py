"""Each connection takes an open file."""

import resource

# For the database, the probes and the files that are served.
_OWN_FILES = 64
# What macOS grants where its hard limit says that there is none.
_FILES_IF_UNLIMITED = 10_240


def room_for_connections() -> int:
    """Take all the open files that we may, and return how many connections they allow."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = max(soft, _FILES_IF_UNLIMITED) if hard == resource.RLIM_INFINITY else hard
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(files - _OWN_FILES, files // 2)
