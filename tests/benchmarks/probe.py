"""Does one job in a process of its own, with whichever version of the program is on the path.

A job in the window starts the real program or the floor, and is done where its event loop would
begin. `tests` is that version's too, and so this folder's own modules are imported by bare name.
"""

import json
import os
import sys
import time


def megabytes(field):
    with open("/proc/self/status") as status:  # noqa: PTH123 (the floor imports nothing spare)
        return next(int(line.split()[1]) for line in status if line.startswith(field)) / 1024


def answer(figures):
    print(json.dumps(figures), flush=True)
    os._exit(0)


def loop(*_):
    from PySide6.QtWidgets import QApplication

    windows = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
    for window in windows:
        window.resize(1366, 768)
    QApplication.processEvents()
    assert windows[0].width() == 1366
    if job in ("launch", "floor"):
        answer({"at": time.time(), "memory": megabytes("VmHWM")})
    from playing import play

    try:
        answer(play(windows[0], job, int(amount), lambda: megabytes("VmRSS")))
    except Exception:  # The program would only say that something went wrong.
        sys.__excepthook__(*sys.exc_info())
        os._exit(1)


class Watcher:
    """Waits for Qt to be imported, so that each program keeps its own order of imports."""

    def find_spec(self, *_):
        widgets = sys.modules.get("PySide6.QtWidgets")
        if hasattr(widgets, "QApplication"):
            widgets.QApplication.exec = loop
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]


job, amount = sys.argv.pop(1), sys.argv.pop(1)
if job in ("make", "forecast", "amend"):
    import windowless

    answer(getattr(windowless, job)(sys.argv[1], json.loads(amount)))
sys.meta_path.insert(0, Watcher())
if job == "floor":
    from floor import main
else:
    from weregild.cli import main
main()
