"""What a wound does: its entry in the damage table, and whatever a lighter one would have done."""

from weregild.core.memo import remembered
from weregild.games.fall.rules.records import SEVERITIES, DamageType, Severity, Wound
from weregild.games.fall.rules.rulebook import Rulebook

# The ids of the results that the rules act on. The damage tables and stored wounds hold them.
BLEEDING, SERIOUS_BLEEDING, SLOW_DEATH = "bleeding", "serious bleeding", "slow death"
DEATHS = ("instant death", "decapitated")
LOST_HAND, LOST_FOOT = ("severed arm", "severed hand"), ("severed leg", "severed foot")
# The lighter results that each of these leaves no room for.
_OUTDOES = {
    SERIOUS_BLEEDING: (BLEEDING,),
    "unconscious": ("shock", "stun"),
    "blind": ("temporarily blind",),
    "crushed": ("fracture", "bruising"),
    **dict.fromkeys(("fracture", "fractured pelvis", "fractured spine"), ("bruising",)),
}


def kind_of(result: str, mark: Wound) -> str:
    """That of the effect which this wound leaves for this result."""
    return f"{result}#{mark.number}"


def table_entry(
    rules: Rulebook, row: str, damage_type: DamageType, severity: Severity
) -> tuple[str, ...]:
    """No table is known for burns."""
    known = rules.damage.get(damage_type)
    return tuple(getattr(known.named(row), severity).split(", ")) if known else ("burn",)


@remembered
def results_of(
    rules: Rulebook, row: str, damage_type: DamageType, severity: Severity
) -> tuple[str, ...]:
    """An entry names only what is new or worst, so the lighter entries in its row count too."""
    results: list[str] = []
    for grade in SEVERITIES[SEVERITIES.index(severity) :: -1]:
        if any(result in DEATHS for result in results):
            break
        covered = {*results, *(less for result in results for less in _OUTDOES.get(result, ()))}
        results += [r for r in table_entry(rules, row, damage_type, grade) if r not in covered]
    return tuple(results)
