"""A command: a named, storable request that runs as one undo step."""

from abc import abstractmethod
from typing import Any, ClassVar

from weregild.core.records import Model
from weregild.core.table import Table


class Command(Model):
    """Class and field names are stored in drafts and the journal, so they are file format."""

    # Whether it may run while another action of the same fight waits on a question.
    aside: ClassVar[bool] = False
    # A finished fight is a record of how things were, so most commands may not touch it.
    after_the_fight: ClassVar[bool] = False

    @abstractmethod
    def label(self, table: Table[Any]) -> str:
        """Names the undo step. Called before `run`."""

    @abstractmethod
    def run(self, table: Table[Any]) -> None: ...
