"""Where a bug's traceback goes, since the GM should never see one."""

import traceback
from datetime import UTC, datetime

from platformdirs import user_log_path


def record_crash(error: BaseException) -> str:
    """Logs the error, and returns what to tell the GM."""
    message = f"Something went wrong in Weregild ({type(error).__name__}). That step was not done."
    try:
        log = user_log_path("weregild", appauthor=False, ensure_exists=True) / "errors.log"
        with log.open("a", encoding="utf-8") as file:
            print(datetime.now(UTC).isoformat(timespec="seconds"), file=file)
            traceback.print_exception(error, file=file)
    except OSError:
        return message
    return f"{message} The details are in {log}."
