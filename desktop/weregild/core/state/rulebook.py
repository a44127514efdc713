"""What every game's rulebook is."""

from typing import Protocol, Self

from pydantic import Field

from weregild.core.state.calendar import CalendarRules, Months, MonthsId, shipped_months
from weregild.core.state.model import Model


class _Ruled(Protocol):
    @property
    def rules(self) -> "Rulebook": ...


class Rulebook(Model):
    """Each field is a section. Section and field names are stored, so they are ids."""

    calendar: CalendarRules = Field(default_factory=lambda: CalendarRules(origin="house"))
    months: dict[MonthsId, Months] = Field(
        default_factory=shipped_months,
        description="A row of one day is a feast, outside any month. The seasons are our own.",
    )

    @property
    def pool_names(self) -> dict[str, str]:
        """The game's pools that are counted only for those who use them, by the GM's names."""
        return {}

    @classmethod
    def of(cls, world: _Ruled) -> Self:
        """The campaign's rules, as their own game knows them."""
        rules = world.rules
        assert isinstance(rules, cls)
        return rules
