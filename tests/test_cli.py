import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest
from pypdf import PdfReader

from tests.ui.paper import pages_of
from weregild.cli import main
from weregild.core.commands.chronicle import WriteLine
from weregild.core.commands.encounters import EndFight
from weregild.core.registry import GAMES
from weregild.ui.shell.files import lock


@pytest.fixture
def cli(capsys, qapp):
    """Printing would otherwise make an application that has no widgets, for all later tests."""

    def run(*words):
        status = main([str(word) for word in words])
        out, err = capsys.readouterr()
        return status, out, err

    return run


def without_display(*words, **extra):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden} | extra
    command = [sys.executable, "-m", "weregild", *map(str, words)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("game", GAMES)
def test_new_makes_a_sample_at_the_start_of_a_turn_and_never_overwrites(
    cli, tmp_path, open_campaign, game
):
    path = tmp_path / "a.weregild"
    assert cli("new", path, "--game", game.upper(), "--sample")[0] == 0
    before = path.read_bytes()
    status, _, err = cli("new", path, "--game", game)
    assert (status, path.read_bytes()) == (1, before)
    assert "already exists" in err
    campaign = open_campaign(path)
    assert campaign.scene(campaign.current_encounter).encounter.acting
    assert cli("check", path)[0] == 0


def test_export_is_the_same_bytes_for_the_same_state(cli, sample, open_campaign):
    first = cli("export", sample, "--format", "json")[1]
    characters = {entry["sheet"]["name"]: entry for entry in json.loads(first)["characters"]}
    assert {"Náli", "Orc chief", "Wolf 1"} <= set(characters)
    assert "Cave troll" not in characters
    assert any(entry["condition"]["wounds"] for entry in characters.values())
    campaign = open_campaign(sample)
    campaign.perform(EndFight(), campaign.current_encounter)
    assert '"name": "Orc chief"' not in cli("export", sample)[1]
    campaign.undo()
    assert cli("export", sample)[1] == first


def test_odds_sum_to_one_whatever_the_letter_case(cli, sample):
    status, out, _ = cli("odds", sample, "NÁLI", "cave TROLL", "--weapon", "battle AXE", "--json")
    outcomes = json.loads(out)["outcomes"]
    assert (status, list(outcomes)) == (0, ["unhurt", "minor", "major", "fatal"])
    assert sum(map(Fraction, outcomes.values())) == 1
    assert all("/" in chance for chance in outcomes.values())


def test_forecast_prints_shares(cli, sample):
    words = ("forecast", sample, "--encounter", "wolves at the camp", "--fights", 20, "--seed", 3)
    result = json.loads(cli(*words, "--json")[1])
    assert result["fights"] == 20
    assert result["party_wins"] + result["foes_win"] + result["stalemates"] == pytest.approx(1)
    assert f"{result['party_wins']:.1%}  party wins" in cli(*words)[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("odds", "Sauron", "Náli"), "No character is called “Sauron”"),
        (("odds", "Beregar", "Náli", "--weapon", "Flail"), "no weapon called “Flail”"),
        (("odds", "Náli", "Beregar", "--defence", "Shortbow"), "no parry"),
        (("odds", "Náli", "Beregar", "--area", "head"), "no target areas"),
        (("forecast", "--encounter", "Moria"), "No encounter is called “Moria”"),
        (("forecast", "--fights", "0"), "--fights must be from 1"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(cli, sample, words, cause):
    before = sample.read_bytes()
    status, out, err = cli(words[0], sample, *words[1:])
    assert (status, out, err.count("\n"), sample.read_bytes()) == (1, "", 1, before)
    assert cause in err


def test_a_missing_file_is_not_created(cli, tmp_path):
    status, _, err = cli("check", tmp_path / "gone.weregild")
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert "gone.weregild" in err


def test_print_will_not_replace_the_campaign(cli, sample):
    assert "would replace the campaign" in cli("print", sample, "-o", sample)[2]


def test_print_needs_no_display(sample, tmp_path):
    result = without_display("print", sample, "-o", tmp_path / "out.pdf")
    assert result.returncode == 0, result.stderr
    assert "Ambush" in PdfReader(tmp_path / "out.pdf").pages[0].extract_text()


def test_a_summary_prints_without_its_log(cli, sample, tmp_path):
    for flags, logs in (((), 1), (("--no-dice",), 1), (("--no-log",), 0)):
        assert cli("print", sample, "-o", tmp_path / "out.pdf", *flags)[0] == 0
        assert " ".join(pages_of(tmp_path / "out.pdf")).count("ROUND BY ROUND") == logs


def test_the_chronicle_prints_in_both_versions(cli, sample, open_campaign, tmp_path):
    open_campaign(sample).perform(WriteLine(text="The ferryman lies.", secret=True))
    for flags, secrets in (((), 1), (("--players",), 0)):
        assert cli("print", sample, "--chronicle", "-o", tmp_path / "out.pdf", *flags)[0] == 0
        text = " ".join(PdfReader(tmp_path / "out.pdf").pages[0].extract_text().split())
        assert ("Ambush" in text, text.count("ferryman")) == (True, secrets)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("extra", [{}, {"QT_QPA_PLATFORM": "none-such"}])
def test_the_window_with_no_display_names_the_other_commands(extra):
    result = without_display(**extra)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "display" in result.stderr
    assert "new, import, export, print, odds, forecast, check" in result.stderr


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", ["json", "csv"])
def test_an_export_imports_as_the_same_and_a_second_import_changes_nothing(
    cli, campaign_file, tmp_path, game, form
):
    file, other = tmp_path / f"all.{form}", tmp_path / "other.weregild"
    exported = cli("export", campaign_file(game, sample=True), "--format", form)[1]
    file.write_bytes(exported.encode())
    cli("new", other, "--game", game)
    status, report, _ = cli("import", other, file)
    assert (status, report.splitlines()[-1].endswith(" new.")) == (0, True)
    assert cli("export", other, "--format", form)[1] == exported
    assert cli("import", other, file)[1].endswith(" left as they are.\n")


def test_import_refuses_a_campaign_that_a_window_has_open(cli, sample, tmp_path):
    (tmp_path / "one.csv").write_text("name\nOri")
    held = lock(sample)
    status, _, err = cli("import", sample, tmp_path / "one.csv")
    held.unlock()
    assert (status, "open in another Weregild" in err) == (1, True)


def test_one_character_is_exported_and_printed(cli, sample, tmp_path):
    (one,) = json.loads(cli("export", sample, "--character", "NÁLI")[1])["characters"]
    assert one["sheet"]["name"] == "Náli"
    assert cli("print", sample, "--character", "poppy", "-o", tmp_path / "p.pdf")[0] == 0
    assert "Poppy" in PdfReader(tmp_path / "p.pdf").pages[0].extract_text()


@pytest.mark.parametrize("form", ["json", "csv"])
def test_export_writes_a_file_in_the_form_that_its_name_says(cli, sample, tmp_path, form):
    file = tmp_path / f"all.{form}"
    assert cli("export", sample, "-o", file) == (0, "", "")
    assert file.read_bytes() == cli("export", sample, "--format", form)[1].encode()
    assert "would replace the campaign" in cli("export", sample, "-o", sample)[2]
    assert "all.json” cannot be saved" in cli("export", sample, "-o", tmp_path / "no/all.json")[2]


def test_a_players_file_has_no_notes_and_is_of_one_character(cli, sample, tmp_path):
    file = tmp_path / "one.csv"
    file.write_text("name,notes\nPoppy,A traitor")
    cli("import", sample, file)
    assert "traitor" in cli("export", sample, "--character", "poppy")[1]
    status, out, _ = cli("export", sample, "--character", "poppy", "--players")
    assert (status, "Poppy" in out, "traitor" in out) == (0, True, False)
    assert "--character" in cli("export", sample, "--players")[2]
