"""The tables. Any change here needs a migration, and a new REVISION."""

from sqlmodel import Field, SQLModel

REVISION = "0002"
# "Wrgd", in the header field that SQLite keeps for telling one program's files from another's.
APPLICATION_ID = 0x57726764


class SettingRow(SQLModel, table=True):
    """The game, the campaign's identity, and where the GM left off. Undo does not touch these."""

    __tablename__ = "setting"
    name: str = Field(primary_key=True)
    value: str


class SittingRow(SQLModel, table=True):
    """The lineage: how many times each opening of the file has saved play."""

    __tablename__ = "sitting"
    id: str = Field(primary_key=True)
    saves: int


class RecordRow(SQLModel, table=True):
    """Current state: a sheet, condition, place or encounter, as JSON."""

    __tablename__ = "record"
    shelf: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    data: str


class PictureRow(SQLModel, table=True):
    """A portrait, by its digest. It is read only to be shown, and is kept for undo's sake."""

    __tablename__ = "picture"
    id: str = Field(primary_key=True)
    data: bytes


class EntryRow(SQLModel, table=True):
    """One finished action."""

    __tablename__ = "entry"
    id: int = Field(primary_key=True)
    label: str
    encounter: str
    # The command and its answers, as JSON.
    action: str
    # Each touched record before and after, as compressed JSON. Null once pruned.
    changes: bytes | None
    undone: bool = Field(index=True)
    # The amendment that played this action again. It is undone with that, and never alone.
    part_of: int | None = Field(default=None, index=True)
    # The amendment that replaced it. An amendment names itself, since its parts stand for it.
    superseded_by: int | None = Field(default=None, index=True)


class LineRow(SQLModel, table=True):
    __tablename__ = "line"
    id: int | None = Field(default=None, primary_key=True)
    entry: int = Field(index=True)
    encounter: str = Field(index=True)
    data: str


class DraftRow(SQLModel, table=True):
    """An action that is waiting on a question; at most one to an encounter."""

    __tablename__ = "draft"
    encounter: str = Field(primary_key=True)
    data: str
