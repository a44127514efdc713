"""A Foundry hero's items as war gear, Virtues and belongings, and the effects that they carry."""

import re

from weregild.core.numbers import half
from weregild.core.state.model import Fields
from weregild.core.state.trait import Holding
from weregild.core.state.world import World
from weregild.core.validation import checked
from weregild.exchange.pasted_text import clipped, unique
from weregild.exchange.roster.cells import squashed
from weregild.games.tor.readers.abilities import Abilities, Ability
from weregild.games.tor.readers.foundry_actor import Actor, Change, Item
from weregild.games.tor.readers.rewards import Rewards, WrittenArmour, WrittenWeapon
from weregild.games.tor.rules.records import PROFICIENCIES, Armour, NotedItem, Weapon
from weregild.games.tor.rules.rulebook import Rulebook

_GRIP = re.compile(
    r"(?i)[ ,]*(?:\(?\b(?:[12] ?-?h|(?:one|two|[12])[ -]?hand(?:s|ed)?)\b\)?|\[\w*\])"
)
_KEEN = 9
_TARGETS = {
    "defense.shieldParry": "Parry",
    "hope.max": "Maximum Hope",
    "endurance.max": "Maximum Endurance",
}


def worded(change: Change) -> str:
    """Such as “Parry +1”."""
    steps = [step for step in change.key[:100].split(".") if step != "value"] or [""]
    target = _TARGETS.get(".".join(steps[-2:])) or re.sub("(?=[A-Z])", " ", steps[-1]).capitalize()
    target += " TN" * ("tn" in steps)
    if change.how != "add":
        return f"{target} {change.value}"
    return f"{target} {'+' * change.value.isdigit()}{change.value}"


def changes(item: Item | Actor) -> list[Change]:
    return [change for effect in item.effects if not effect.disabled for change in effect.changes]


class Kit:
    """Foundry's figures already hold the Rewards, so only what an effect alone says is added."""

    def __init__(self, world: World, actor: Actor, assumed: list[str]) -> None:
        self._rules, self._actor, self._assumed = Rulebook.of(world), actor, assumed
        self._rewards, self._traits = Rewards(world), Abilities(world)
        self._applied: list[Change] = []

    def weapons(self) -> list[Weapon]:
        weapons: list[Fields] = []
        for item in self._actor.of_type("weapon"):
            its, name = item.system, _GRIP.sub("", item.name).strip() or item.name
            kind = next((p for p in PROFICIENCIES if p.lower() == its.group), "Brawling")
            grip = "injury_two_handed" if its.two_handed or kind == "Bows" else "injury"
            # A weapon with two grips is two items, one of which weighs nothing.
            twins = (
                weapon
                for weapon in weapons
                if (weapon["name"], weapon["proficiency"]) == (name, kind)
                and (weapon["damage"] == its.damage and grip not in weapon)
                and not (weapon["load"] and its.load)
            )
            weapon = next(twins, None)
            if weapon is None:
                name = unique(name, (weapon["name"] for weapon in weapons))
                weapon = {"name": name, "proficiency": kind, "damage": its.damage, "load": 0}
                weapons.append(weapon)
            else:
                self._assumed.append(f"{name}: its two grips are one weapon")
            if its.load or not weapon["load"]:
                weapon |= {"load": its.load, "carried": not its.dropped}
            weapon[grip] = its.injury or None
            weapon["thrown"] = weapon.get("thrown") or (its.ranged and kind != "Bows")
            weapon |= self._keenness(item, name)
        return [self._rewards.weapon(checked(WrittenWeapon, weapon)) for weapon in weapons]

    def _keen_rewards(self, weapon: str) -> list[Item]:
        """A Reward has no link to its weapon, so it must name it, unless there is only one."""
        arms = {_GRIP.sub("", item.name).strip() for item in self._actor.of_type("weapon")}
        return [
            reward
            for reward in self._actor.of_type("reward")
            if squashed(reward.name).startswith("keen")
            and (len(arms) == 1 or squashed(weapon) in squashed(reward.name))
        ]

    def _keenness(self, item: Item, name: str) -> Fields:
        usual = least = self._rules.constants.piercing_feat
        rewards = self._keen_rewards(name)
        keen = bool(rewards)
        self._applied += [change for reward in rewards for change in changes(reward)]
        for change in changes(item):
            if change.key.endswith(".piercingBlow") and re.fullmatch(r"-?\d\d?", change.value):
                least = least + int(change.value) if change.how == "add" else int(change.value)
                self._applied.append(change)
            elif change.key.endswith(".pierce") and worded(change) == "Pierce +1":
                keen = True
                self._applied.append(change)
                self._assumed.append(f"{item.name}: its effect (Pierce +1) is read as Keen")
        least = min(least, _KEEN) if keen else least
        if least == _KEEN < usual:
            return {"keen": True}
        return {"pierces_on": max(1, least)} if least < usual else {}

    def armour(self, *, halved: bool) -> list[Armour]:
        """`halved` is for a culture whose armour weighs half, which the rules here work out."""
        pieces = []
        for item in self._actor.of_type("armour"):
            its, kind = item.system, item.system.kind
            rows = (row for row in self._rules.armour.rows if row.kind == kind)
            usual = next((row.load for row in rows if row.rating == its.protection), 0)
            load = its.load
            if halved and kind != "shield" and load < usual:
                load = usual if half(usual) == load else 2 * load
                self._assumed.append(f"{item.name}: its Load of {its.load} is halved already")
            if not (its.equipped or its.dropped):
                self._assumed.append(f"{item.name}: worn, although Foundry has it only carried")
            fitting = [e for e in item.effects if squashed(e.name).startswith("closefitting")]
            self._applied += [change for effect in fitting for change in effect.changes]
            fields = {"name": item.name, "kind": kind, "rating": its.protection, "load": load}
            fields |= {"carried": not its.dropped, "close_fitting": bool(fitting)}
            pieces.append(self._rewards.armour(checked(WrittenArmour, fields)))
        return pieces

    def virtues(self, magical: tuple[str, ...]) -> list[Holding]:
        """`magical` are the Skills marked so, for a Virtue that has its Skills chosen."""
        virtues = []
        for item in self._actor.of_type("virtues"):
            trait = self._traits.named("virtue", item.name)
            # Only its effect says which TN a plain “Prowess” eases.
            for change in changes(item):
                eased = change.key.rpartition(".tn.")[2]
                trait = trait or self._traits.named("virtue", item.name + eased)
                eases = trait and any("tn" in own.to for own in trait.changes)
                self._applied += [change] * bool(eases and ".tn." in change.key)
            note = "" if trait else clipped(" ".join(item.system.description.split()))
            written = Ability(name=(trait or item).name, note=note)
            virtue = self._traits.read("virtue", written)
            if trait and magical and "skills" in trait.params:
                virtue = virtue.model_copy(update={"params": {"skills": magical}})
            virtues.append(virtue)
        return virtues

    def gear(self) -> list[NotedItem]:
        gear = []
        for item in self._actor.of_type("miscellaneous"):
            its = item.system
            count = f"×{its.quantity}" * (its.quantity != "1")
            parts = (count, "dropped" * its.dropped, *map(worded, changes(item)), its.description)
            note = " ".join(", ".join(filter(None, parts)).split())
            gear.append(NotedItem(name=item.name, note=clipped(note)))
        return gear

    def other_load(self) -> int:
        items = self._actor.of_type("miscellaneous")
        load = sum(item.system.load for item in items if not item.system.dropped)
        self._assumed += [f"Load {load} of other belongings: counted as artefacts"] * bool(load)
        return load

    def skipped_effects(self) -> list[str]:
        """Foundry's figures often hold an effect already, so adding it could count it twice."""
        applied = set(map(id, self._applied))
        owned = [(item.name, c) for item in self._actor.items for c in changes(item)]
        # The actor keeps stale copies of its items' effects.
        keys = {change.key for _, change in owned}
        effects = (effect for effect in self._actor.effects if not effect.disabled)
        owned += [(e.name, c) for e in effects for c in e.changes if c.key not in keys]
        return [
            f"{name}: its effect ({worded(change)}) is skipped, and the stored figure stands"
            for name, change in owned
            if id(change) not in applied
        ]
