"""Where `scons install` puts things."""

import os


def chosen(arguments: dict[str, str], launched_in: str) -> tuple[str, str]:
    """The prefix from which the files will be used, and the folder that they are written to."""
    asked = os.path.expanduser(arguments.get("PREFIX", "/usr/local"))
    prefix = os.path.abspath(os.path.join(launched_in, asked))
    destdir = arguments.get("DESTDIR", os.environ.get("DESTDIR", ""))
    return prefix, os.path.abspath(os.path.join(launched_in, destdir + prefix))
