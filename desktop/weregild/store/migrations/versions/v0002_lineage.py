"""Gives a campaign an identity and a count of each sitting's saves, and converts its records."""

import json
import secrets
import zlib
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

from weregild.store.migrations.convert import CONVERTERS, log
from weregild.store.migrations.convert.common import Change, Converter, Json
from weregild.store.migrations.convert.nights import nights

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "sitting",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("saves", sa.Integer, nullable=False),
    )
    op.create_table(
        "picture",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    # From its last save if it has one, so that its backups, and copies that are upgraded on other
    # computers, come to the same identity.
    stamp = op.get_bind().exec_driver_sql("PRAGMA user_version").scalar_one()
    identity = f"{stamp:016x}" if stamp else secrets.token_hex(8)
    op.execute(sa.text("INSERT INTO setting VALUES ('identity', :it)").bindparams(it=identity))
    _mark_what_outlasts_fights()
    # A file that is being made has no game yet, and nothing to convert.
    game = op.get_bind().exec_driver_sql("SELECT value FROM setting WHERE name = 'game'").scalar()
    if game in CONVERTERS:
        chronicle = _nights()
        _convert_logs(game)
        _convert(CONVERTERS[game])
        for key, night in chronicle.items():
            put = "INSERT INTO record VALUES ('night', ?, ?)"
            op.get_bind().exec_driver_sql(put, (key, _text(night)))


def _nights() -> dict[str, Json]:
    run = op.get_bind().exec_driver_sql
    fights = run("SELECT id, data FROM record WHERE shelf = 'encounter'").all()
    lines = run(
        "SELECT line.encounter, data FROM line JOIN entry ON entry.id = line.entry"
        " WHERE NOT undone AND superseded_by IS NULL ORDER BY line.id"
    )
    return nights(
        {key: json.loads(data) for key, data in fights},
        ((where, json.loads(data)) for where, data in lines),
    )


def _convert(converter: Converter) -> None:
    run = op.get_bind().exec_driver_sql
    records = run("SELECT shelf, id, data FROM record").all()
    converter = converter.within({(shelf, name): json.loads(data) for shelf, name, data in records})
    run("DELETE FROM record")
    for shelf, name, data in records:
        for key, record in converter.records(shelf, name, json.loads(data)).items():
            run("INSERT OR REPLACE INTO record VALUES (?, ?, ?)", (*key, _text(record)))
    for number, where, action, packed in run(
        "SELECT id, encounter, action, changes FROM entry"
    ).all():
        changes = _unpacked(packed)
        action = action and _text(converter.action(json.loads(action), where, changes))
        packed = packed and _undo_data(converter, changes)
        run("UPDATE entry SET action = ?, changes = ? WHERE id = ?", (action, packed, number))
    for encounter, data in run("SELECT encounter, data FROM draft").all():
        draft = _text(converter.action(json.loads(data), encounter, None))
        run("UPDATE draft SET data = ? WHERE encounter = ?", (draft, encounter))


def _unpacked(packed: bytes | None) -> list[Change]:
    return [
        (shelf, name, old and json.loads(old), new and json.loads(new))
        for shelf, name, old, new in (json.loads(zlib.decompress(packed)) if packed else ())
    ]


def _convert_logs(game: str) -> None:
    run = op.get_bind().exec_driver_sql
    rows = run("SELECT shelf, id, data FROM record")
    records = {(shelf, name): json.loads(data) for shelf, name, data in rows}
    logs: dict[str, dict[int, log.OldLine]] = defaultdict(dict)
    for number, where, entry, stands, data in run(
        "SELECT line.id, line.encounter, entry, NOT undone AND superseded_by IS NULL, data"
        " FROM line JOIN entry ON entry.id = line.entry ORDER BY line.id"
    ).all():
        logs[where][number] = log.OldLine(entry, stands, json.loads(data))
    steps = run("SELECT changes FROM entry WHERE NOT undone ORDER BY id DESC").scalars().all()
    left = log.left_benched(records, map(_unpacked, steps))
    for where, old in logs.items():
        new = log.lines(game, where, list(old.values()), records, left.get(where, {}))
        run("UPDATE line SET data = ? WHERE id = ?", list(zip(map(_text, new), old, strict=True)))


def _undo_data(converter: Converter, stored: list[Change]) -> bytes:
    changes = [
        (*key, old and _text(old), new and _text(new))
        for change in stored
        for key, old, new in converter.change(*change)
    ]
    return zlib.compress(json.dumps(changes).encode(), 1)


def _text(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _mark_what_outlasts_fights() -> None:
    """Format 0001 did not say who goes with the party, nor which conditions are meant to last."""
    connection = op.get_bind()
    rows = connection.exec_driver_sql("SELECT shelf, id, data FROM record")
    records = {(shelf, name): json.loads(data) for shelf, name, data in rows}
    fights = [(name, record) for (shelf, name), record in records.items() if shelf == "encounter"]
    sides, fighting = {}, set()
    for name, fight in sorted(fights, key=lambda pair: pair[1]["number"]):
        for who in fight["members"] if fight["stage"] != "prepared" else ():
            place = records.get(("place", f"{name}/{who}"), {})
            sides[who] = not place.get("hidden") and place.get("side")
            fighting |= {who} if fight["stage"] == "running" else set()
    for (shelf, who), sheet in records.items():
        if shelf != "sheet" or sheet["home"]:
            continue
        old = records.get(("condition", who), {})
        new = {"with_party": True} if sheet["kind"] == "foe" and sides.get(who) == "party" else {}
        effects = [e if e["kind"] else {**e, "lasting": True} for e in old.get("effects", ())]
        lasting = {"effects": effects} if effects and who not in fighting else {}
        if new or lasting:
            put = "INSERT OR REPLACE INTO record VALUES ('condition', ?, ?)"
            connection.exec_driver_sql(put, (who, json.dumps({**old, **new, **lasting})))
