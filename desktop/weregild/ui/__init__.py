"""The window. Only this package imports Qt."""

import builtins

# PySide takes over `import` for the sake of `__feature__`, which is not used here, and then reads
# the source of every module that is imported. That would add a sixth to the launch.
_plain_import = builtins.__import__
import PySide6.QtCore  # noqa: E402, F401

builtins.__import__ = _plain_import
