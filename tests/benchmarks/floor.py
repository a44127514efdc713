"""The least that such a program can be: Qt's widgets, SQLModel, one query and an empty table."""

import sys

from PySide6.QtWidgets import QApplication, QTableView
from sqlmodel import Field, Session, SQLModel, create_engine, select


class Setting(SQLModel, table=True):
    name: str = Field(primary_key=True)
    value: str


def main():
    app = QApplication([])
    with Session(create_engine(f"sqlite:///{sys.argv[1]}")) as session:
        session.exec(select(Setting)).all()
    table = QTableView()
    table.resize(1366, 768)
    table.show()
    app.exec()
