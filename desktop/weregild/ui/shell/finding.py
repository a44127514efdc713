"""What Ctrl+K finds besides the menus: the pages' own commands, and things to go to."""

from functools import partial

from weregild.core.state.house_rules import sections
from weregild.ui.game_parts import page_parts
from weregild.ui.shell.campaign_view import PAGES, CampaignView
from weregild.ui.widgets.basics import Button
from weregild.ui.widgets.forms import Pick, Picker
from weregild.ui.widgets.overlay import open_overlay

# By what Ctrl+K calls it, the page and the button there that does it. After a slash is what
# to look for in the list that the button opens.
ON_PAGES = {
    "New NPC": ("characters", "New NPC"),
    "Duplicate a character": ("characters", "Duplicate"),
    "Archive or export a character…": ("characters", "More…"),
    "Give a character a portrait…": ("characters", "More…/a portrait"),
    "Make a character a hero, a companion, an NPC or a bestiary entry…": (
        "characters",
        "More…/make",
    ),
    "Duplicate the encounter": ("encounters", "Duplicate"),
    "New creature": ("bestiary", "New creature"),
    "New trait, spell, item or condition…": ("traits", "New trait…"),
    "New gear…": ("gear", "New gear…"),
    "Import a pack or house rules…": ("traits", "Import a pack…"),
    "Export a pack or house rules…": ("traits", "Export mine…"),
    "Prepare loot for an encounter…": ("encounters", "Add loot…"),
    "Copy a game night as Markdown": ("chronicle", "Copy as Markdown"),
    "Join a game night to the one before": ("chronicle", "Join to the night before"),
    "Split a game night…": ("chronicle", "Split this night…"),
}


def _press(view: CampaignView, page: str, label: str, subject: str = "") -> None:
    label, _, wanted = label.partition("/")
    # In the bestiary, it is the creature on show that is meant.
    if not (view.name == "bestiary" and page == "characters" and label in ("More…", "Duplicate")):
        view.go_to(page, subject)
    for button in view.page.findChildren(Button):
        if button.label == label and button.isVisibleTo(view.page):
            button.click()
            if wanted and isinstance(picker := open_overlay(view.session.host), Picker):
                picker.field.setText(wanted)
            return
    view.session.noticed.emit(f"Pick something that “{label}” applies to first.", True)


def _open_episode(view: CampaignView, key: str) -> None:
    view.session.open_encounter(key)
    view.go_to("board")


def findable(view: CampaignView) -> list[Pick]:
    session = view.session
    world, kinds = session.campaign.world, session.game.words.all_kinds
    picks = [
        Pick(label, PAGES[page].label, partial(_press, view, page, button))
        for label, (page, button) in ON_PAGES.items()
    ]
    sheets = world.sheets(archived_too=True)
    for who, sheet in sheets.items():
        for button in page_parts(session.game).on_sheet if sheet.kind == "hero" else ():
            press = partial(_press, view, "characters", button, who)
            picks += [Pick(f"{button} {sheet.name}", "On the sheet", press)] * (not sheet.archived)
    picks += [
        Pick(sheet.name, "Open the sheet", partial(session.show_sheet, who))
        for who, sheet in (sheets | world.templates()).items()
    ]
    picks += [
        Pick(episode.name, f"{episode.status}: open it", partial(_open_episode, view, key))
        for key, episode in reversed(world.episodes().items())
    ]
    picks += [
        Pick(trait.name, kinds.get(trait.kind, "Trait"), partial(view.go_to, "traits", key))
        for key, trait in world.traits.items()
        if not trait.archived
    ]
    picks += [
        Pick(section.title, "House rules", partial(view.go_to, "rules", key))
        for key, section in sections(world.rules).items()
    ]
    return picks
