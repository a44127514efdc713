"""Reads a hero, an adversary or an NPC that Foundry VTT's `tor2e` system exported."""

import re
from functools import lru_cache

from pydantic import ValidationError

from weregild.core.errors import Refusal
from weregild.core.state.model import Fields
from weregild.core.state.world import World
from weregild.core.validation import checked, explain
from weregild.exchange.pasted_text import clipped, unique
from weregild.exchange.reading import UNNAMED, Flag, Reading
from weregild.games.tor.readers.foundry_actor import (
    Actor,
    AdversaryActor,
    BystanderActor,
    HeroActor,
)
from weregild.games.tor.readers.foundry_gear import Kit
from weregild.games.tor.readers.foundry_health import adversary_state, hero_state
from weregild.games.tor.readers.foundry_qualities import enchanted
from weregild.games.tor.readers.sections import Body, Sections
from weregild.games.tor.rules.families import with_abilities, words
from weregild.games.tor.rules.figures import figures_in
from weregild.games.tor.rules.records import (
    ATTRIBUTE_OF,
    MOST_CARRIED,
    PROFICIENCIES,
    Adversary,
    FoeAttack,
    Hero,
    TorSheet,
)
from weregild.games.tor.rules.rulebook import Rulebook

SYSTEM = "tor2e"
_SPECIALS = re.compile(r"(?i)\b(?:pierce|seize|break shield)\b")
_HERO_ITEMS = ("weapon", "armour", "trait", "virtues", "reward", "miscellaneous")
_ADVERSARY_ITEMS = ("weapon", "armour", "trait", "fell-ability")


def read(world: World, actor: Fields) -> Reading | None:
    """None for an actor that is no character, such as a community."""
    name = str(actor.get("name") or "The actor")[:80].encode(errors="replace").decode()
    try:
        if actor["type"] == "character":
            return _hero(world, HeroActor.model_validate(actor))
        if actor["type"] == "adversary":
            return _adversary(world, AdversaryActor.model_validate(actor))
        if actor["type"] in ("npc", "lore"):
            return _adversary(world, BystanderActor.model_validate(actor))
    except ValidationError as error:
        path = ".".join(ascii(step).strip("'")[:40] for step in error.errors()[0]["loc"])
        raise Refusal(f"{name}, at {path}: {explain(error)}") from None
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
    return None


def _hero(world: World, actor: HeroActor) -> Reading:
    its, assumed = actor.system, list[str]()
    kit = Kit(world, actor, assumed)
    hero = Hero(
        culture=_culture(Rulebook.of(world), its.culture, assumed),
        strength=its.strength,
        heart=its.heart,
        wits=its.wits,
    )
    folk = figures_in(world, TorSheet(name=UNNAMED, hero=hero))
    halved = any(one.factor < 1 for one in folk.changes("load", "gear:armour").found)
    ranks = {name.capitalize(): rank for name, rank in its.skills.items()}
    skills = {name: rank for name, rank in ranks.items() if name in ATTRIBUTE_OF}
    arts = {name.capitalize(): rank.value for name, rank in its.proficiencies.items()}
    rolls = skills | {"Valour": its.valour, "Wisdom": its.wisdom}
    fields = {
        "calling": _sentence(its.calling),
        "skills": {name: rank.value for name, rank in skills.items() if rank.value},
        "favoured": [name for name, rank in rolls.items() if rank.favoured],
        "proficiencies": {name: arts[name] for name in PROFICIENCIES if arts.get(name)},
        "valour": its.valour.value or 1,
        "wisdom": its.wisdom.value or 1,
        "skill_points": its.skill_points,
        "adventure_points": its.adventure_points,
        "focus": its.focus,
        "features": _traits(actor, flaws=False),
        "flaws": _traits(actor, flaws=True),
        "weapons": kit.weapons(),
        "armour": kit.armour(halved=halved),
        "gear": kit.gear(),
        "artefacts": kit.other_load(),
        "age": int(its.age) if re.fullmatch("[0-9]{1,5}", its.age) else 0,
    }
    hero = enchanted(world, actor, checked(Hero, vars(hero) | fields), assumed)
    magical = tuple(name for name, rank in skills.items() if rank.magical)
    virtues = kit.virtues(magical)
    sheet: Fields = {"name": actor.name, "hero": hero, "traits": virtues}
    usual = figures_in(world, checked(TorSheet, sheet))
    given: dict[str, int] = {}
    for field, title, stored, derived in (
        ("max_endurance", "Endurance", its.endurance.max, usual.max_endurance.value),
        ("max_hope", "Hope", its.hope.max, usual.max_hope.value),
        ("parry", "Parry", its.parry, usual.bare_parry.value),
    ):
        if stored <= 1:
            assumed.append(f"{title}: not filled in, so {derived}")
        elif stored != derived:
            given[field] = stored
            assumed.append(f"{title}: {stored} as stored; culture and Virtues give {derived}")
    sheet |= {"hero": hero.model_copy(update=given), "notes": _hero_notes(actor)}
    unread = [f"{name} {rank.value}" for name, rank in ranks.items() if name not in skills]
    unread += [
        f"{name} can be a Magical success" for name in magical if not usual.allows_magic(name)
    ]
    unread += ["Protection is Favoured"] * its.favoured_armour + _other_items(actor, _HERO_ITEMS)
    whole = checked(TorSheet, sheet)
    reading, figures = Reading(whole, None, assumed, unread), figures_in(world, whole)
    reading.state = state = hero_state(figures, actor, reading)
    if its.treasure and whole.hero:
        # Foundry has one figure, and does not say how much of it is at home.
        carried = min(its.treasure, MOST_CARRIED)
        sheet["hero"] = whole.hero.model_copy(update={"treasure": carried})
        reading.sheet = checked(TorSheet, sheet | {"money": its.treasure - carried})
        load = figures.burden(state).value + carried
        weary = ", which makes the hero Weary" * (load >= figures.max_endurance.value)
        why = f"is taken as carried, for a Load of {load}{weary}. Move any that is at home."
        reading.flags.append(Flag(f"Treasure {its.treasure} {why}"))
    assumed += kit.skipped_effects()
    return reading


def _culture(rules: Rulebook, typed: str, assumed: list[str]) -> str:
    """Foundry's is free text, such as “Hobbits of the Shire” or “Barding”."""
    wanted, names = _stems(typed), [row.name for row in rules.cultures.rows]
    within = sorted((name for name in names if _stems(name) <= wanted), key=len)[-1:]
    alike = within or [name for name in names if wanted and wanted <= _stems(name)]
    if len(alike) == 1:
        assumed += [f"Culture: {typed}, read as {alike[0]}"] * (typed != alike[0])
        return alike[0]
    assumed.append(f"Culture: {typed or 'none'}, which is not in the table, so no blessing applies")
    return typed


@lru_cache(maxsize=64)
def _stems(name: str) -> set[str]:
    return {word.removesuffix("s") for word in words(name)} - {"of", "the", "and"}


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _traits(actor: Actor, *, flaws: bool) -> str:
    traits = actor.of_type("trait")
    return clipped(", ".join(t.name for t in traits if (t.system.group == "flaw") == flaws))


def _other_items(actor: Actor, known: tuple[str, ...]) -> list[str]:
    others = (item for item in actor.items if item.type not in known)
    return [f"{f'{i.name} {i.system.value[:9]}'.strip()} ({i.type[:30]})" for i in others]


def _hero_notes(actor: HeroActor) -> str:
    its = actor.system
    parts = {
        "Title": its.title,
        "Age": its.age,
        "Cultural Blessing": its.blessing,
        "Standard of Living": _sentence(its.living),
        "Shadow Path": its.shadow_path,
        "Rewards": ", ".join(item.name for item in actor.of_type("reward")),
        "Description": its.description,
        "Background": its.background,
        "Company": its.company,
        "Fellowship Phases": its.phases,
        "Tale of Years": its.years,
        "Notes": its.notes,
    }
    return "\n".join(f"{label}: {text}" for label, text in parts.items() if text)


def _adversary(world: World, actor: AdversaryActor) -> Reading:
    its, body, sections = actor.system, Body(), Sections(world)
    for item in actor.of_type("weapon"):
        weapon = item.system
        # Foundry has no field for special damage, so GMs write it in the notes.
        specials = _SPECIALS.findall(f"{item.name} {weapon.notes} {weapon.description}")
        fields = {
            "name": unique(item.name, (attack.name for attack in body.attacks)),
            "dice": weapon.skill,
            "damage": weapon.damage,
            "injury": weapon.injury or None,
            "special": ", ".join(dict.fromkeys(map(str.title, specials))),
            "ranged": weapon.group == "bows" or (weapon.ranged and weapon.group != "spears"),
        }
        body.attacks.append(checked(FoeAttack, fields))
        body.unread += [f"{item.name} is Favoured"] * weapon.favoured
        if _SPECIALS.sub("", weapon.notes).strip(" ,;."):
            body.notes.append(f"{item.name}: {weapon.notes}")
    if body.attacks and not any(attack.special for attack in body.attacks):
        body.assumed.append("No special damage, since Foundry has no field for it")
    for item in actor.of_type("fell-ability"):
        text = " ".join(item.system.description.split())
        sections.ability(body, item.name, text, item.system.cost)
    if its.favoured_armour:
        sections.ability(body, "Favoured Armour", "")

    def best(kind: str) -> int:
        pieces = [item.system for item in actor.of_type("armour")]
        return max((piece.protection for piece in pieces if piece.kind == kind), default=0)

    endurance, might, hate = (
        max(gauge.max, gauge.value or 0) for gauge in (its.endurance, its.might, its.hate)
    )
    usual = Adversary()
    for title, stored, figure in (
        ("Attribute Level", its.level, usual.level),
        ("Endurance", endurance, usual.endurance),
    ):
        body.flags += [Flag(f"{title} is not filled in, so it is {figure}.")] * (not stored)
    fields = {
        "level": its.level or usual.level,
        "endurance": endurance or usual.endurance,
        "might": might or 1,
        "pool": "Hate" if its.hates else "Resolve",
        "hate": hate,
        "parry": its.parry + best("shield"),
        "armour": best("armour") + best("helm"),
        "swaps_icons": its.hostile,
        "attacks": body.attacks,
    }
    foe, features = checked(Adversary, fields), _traits(actor, flaws=False)
    sheet = {
        "name": actor.name,
        "kind": "foe",
        "automatic": True,
        "description": clipped(", ".join(filter(None, (its.occupation, features)))),
        "notes": "\n".join(filter(None, (its.description, *body.notes))),
        "adversary": foe,
        "traits": sections.traits(body),
    }
    state = adversary_state(foe, actor, body.assumed)
    whole = with_abilities(world.traits, checked(TorSheet, sheet), body.assumed)
    assumed = body.assumed + Kit(world, actor, []).skipped_effects()
    unread = body.unread + _other_items(actor, _ADVERSARY_ITEMS)
    return Reading(whole, state, assumed, unread, body.flags)
