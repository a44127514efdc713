"""What a campaign holds, in the terms that a GM sees, which outlast any way of storing it."""

import csv
import io
import json
from contextlib import redirect_stdout

from weregild.cli import main
from weregild.core.state.held import resolve
from weregild.core.state.house_rules import sections
from weregild.core.text import plain
from weregild.core.views.status_text import all_due, chips, effect_chip
from weregild.exchange.roster.spreadsheet import write_csv
from weregild.games.tor.readers.abilities import Abilities
from weregild.games.tor.rules.oddities import BaneOfUndead, hook
from weregild.service.amendment import AMENDMENT

# What the rows of these do is seen in the figures and the play of those who hold them.
TRAITS = ("virtues", "cultures", "abilities", "rewards", "major_wounds", "gruesome")


def seen(campaign):
    world = campaign.world
    amending = campaign.pending(AMENDMENT)
    return {
        "fights": {fight.name: _fight(campaign, key) for key, fight in world.encounters().items()},
        "outside a fight": _waiting(campaign.pending("")),
        "log": _log(campaign, ""),
        "amendment": amending and _amendment(amending),
        "characters": _characters(world),
        "roster": _roster(world),
        "coming due": sorted(str(due) for due, _ in all_due(world)),
        "house rules": _house_rules(world),
        "undo": campaign.journal.undoable.label,
    }


def odds(path, blow):
    with redirect_stdout(io.StringIO()) as printed:
        assert main(["odds", str(path), *blow, "--json"]) == 0
    return json.loads(printed.getvalue())["outcomes"]


def write(note, path):
    path.write_text(f"{json.dumps(note, ensure_ascii=False, indent=1)}\n", "utf-8")


def _fight(campaign, key):
    scene, encounter = campaign.scene(key), campaign.world.encounter(key)
    return {
        "stage": encounter.stage,
        "round": encounter.round,
        "order": [character.name for character, _ in scene.order()],
        "board": {
            character.name: {
                "side": character.fight.side,
                "health": str(character.health),
                "chips": sorted(chip.text for chip in chips(scene, character)),
            }
            for character in scene.members()
        },
        "waiting": _waiting(campaign.pending(key)),
        "log": _log(campaign, key),
    }


def _log(campaign, key):
    return [plain(logged.line.spans) for logged in campaign.journal.log(key)]


def _waiting(run):
    return run and {
        "action": run.label,
        "questions": [question.title for question in run.questions],
        "answered": len(run.table.steps),
        "toggles": {
            setting.toggle.title: setting.toggle.find(setting.chosen).label
            for setting in run.table.settings.values()
        },
        "so far": [plain(line.spans) for line in run.table.lines],
    }


def _amendment(run):
    return {
        "action": run.label,
        "questions": [question.title for question in run.questions],
        "results": [[result.label, result.verdict] for result in run.amendment.results],
    }


def _characters(world):
    """By name, with the encounter that a foe was made for, since two may share a name."""
    found, at_large = {}, world.scene("")
    for who in sorted(world.ids("sheet")):
        character = at_large.character(who)
        scene = world.scene(world.running_fight_of(who) or "")
        sheet = character.sheet
        where = world.encounter(sheet.home).name if sheet.home else sheet.kind
        found[f"{sheet.name} ({where})"] = {
            "health": str(character.health),
            "dead": character.state.dead,
            "archived": sheet.archived,
            "notes": sheet.notes,
            "wounds": len(character.state.wounds),
            "effects": [_effect(scene, effect) for effect in character.state.effects],
            **_FIGURES[world.game.id](character),
        }
    return found


def _effect(scene, effect):
    chip = effect_chip(scene, effect)
    return " | ".join(filter(None, (chip.text, chip.tip, "secret" * chip.secret)))


def _brp(character):
    return {
        "attributes": " ".join(f"{name} {score}" for name, score in character.sheet.attributes),
        "injuries": [f"{injury.name}: {injury.effect}" for injury in character.sheet.injuries],
        "attack": {w.name: character.attack_chance(w).value for w in character.sheet.weapons},
        "parry": {
            w.name: character.parry_chance(w).value for w in character.sheet.weapons if w.parry
        },
        "dodge": character.dodge_chance().value,
        "skills": ", ".join(
            f"{name} {character.skill_chance(name).value}"
            for name in ("Climb", "Hide", "Listen", "See", "Orate", "Pick Lock")
        ),
    }


def _tor(character):
    figures = {
        "maximum Endurance": character.max_endurance,
        character.pool_name: f"{character.points} of {character.max_points}",
        "Parry": character.parry().value,
        "Parry in a forest": character.parry("field:forest").value,
        "Protection": f"{character.protection.value}d + {character.protection_bonus}",
        "weapons": {
            arm.name: f"{arm}, Piercing Blow on {arm.pierces_on}, Pierce {arm.pierce}, "
            f"Fend Off {arm.fend_off}{', bane of the Undead' * _is_bane(character, arm)}"
            for arm in character.arms
        },
    }
    if character.is_hero:
        return figures | {
            "Load": character.burden.value,
            "TNs": character.target_numbers,
            "Shadow": character.shadow,
        }
    return figures | {"fell abilities": [_ability(character, h) for h in character.sheet.traits]}


def _is_bane(character, arm):
    return bool(hook(character, BaneOfUndead, character.gear(arm)))


def _ability(character, holding):
    (held,) = resolve(character.traits, [holding])
    cost, amount = (held.params.get(key, 0) for key in ("cost", "amount"))
    note = Abilities(character._world).written(holding).note
    return f"{held.name}: cost {cost}, amount {amount}. {note}".strip()


def _fall(character):
    return {
        "attack": {w.name: character.attack_skill(w).value for w in character.sheet.weapons},
        "defence": {w.name: character.defence_skill(w).value for w in character.sheet.weapons},
    }


_FIGURES = {"brp": _brp, "tor": _tor, "fall": _fall}


def _roster(world):
    rows = csv.DictReader(io.StringIO(write_csv(world).decode("utf-8-sig")))
    found = {}
    for row in rows:
        name = next(iter(row.values()))
        while name in found:
            name += " again"
        found[name] = {column: cell for column, cell in row.items() if cell}
    return found


def _house_rules(world):
    """By title, whatever differs from the shipped rules."""
    shipped, found = sections(world.game.rulebook), {}
    for key, section in sections(world.rules).items():
        old, new = shipped[key].table, section.table
        if new == old:
            continue
        rows = [row for row in getattr(new, "rows", ()) if row not in old.rows]
        if key.partition(".")[0] in TRAITS:
            found[section.title] = [getattr(row, "name", None) or row.label for row in rows]
        else:
            changed = [name for name, value in new if value != getattr(old, name)]
            found[section.title] = _cells(new, changed) | {"rows": [_cells(row) for row in rows]}
    own = [world.traits[key] for key in world.traits if key in world.ids("trait")]
    for kind, title in (("virtue", "Virtues"), ("fell", "Fell abilities"), ("reward", "Rewards")):
        if names := [trait.name for trait in own if trait.kind == kind]:
            found[title] = names * (kind != "reward")
    return found


def _cells(model, names=None):
    values = model.model_dump(mode="json", exclude={"rows"}, exclude_defaults=names is None)
    return {
        type(model).model_fields[name].title or name: value
        for name, value in values.items()
        if names is None or name in names
    }
