"""Starts the real program or the floor, and does a job where its event loop would begin."""

import json
import os
import sys
import time


def megabytes(field):
    with open("/proc/self/status") as status:  # noqa: PTH123 (the floor imports nothing spare)
        return next(int(line.split()[1]) for line in status if line.startswith(field)) / 1024


def launched():
    return {"at": time.time(), "cpu": time.process_time(), "memory": megabytes("VmHWM")}


def played():
    from tests.benchmarks.playing import play

    return play(int(amount), lambda: megabytes("VmRSS"))


def loop(*_):
    from PySide6.QtWidgets import QApplication

    for window in QApplication.topLevelWidgets():
        if window.isVisible():
            window.resize(1366, 768)
    QApplication.processEvents()
    print(json.dumps(played() if job == "play" else launched()), flush=True)
    os._exit(0)


class Watcher:
    """Waits for Qt to be imported, so that each program keeps its own order of imports."""

    def find_spec(self, *_):
        widgets = sys.modules.get("PySide6.QtWidgets")
        if hasattr(widgets, "QApplication"):
            widgets.QApplication.exec = loop
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]


job, amount = sys.argv.pop(1), sys.argv.pop(1)
sys.meta_path.insert(0, Watcher())
if job == "floor":
    from tests.benchmarks.floor import main
else:
    from weregild.cli import main
main()
