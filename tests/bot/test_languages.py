"""Who is answered in which language."""

import pytest

from bot import registration
from tests.bot.hall import buttons, private, public
from tests.bot.test_registration import listing, puts_against
from tests.keno.locales.made_up import install, po

pytestmark = pytest.mark.usefixtures("catalogues")
GERMAN = {
    "Cancel": "Abbrechen",
    "Verify": "Prüfen",
    "Richest": "Reichste",
    "Returns {percent}": "{percent} zurück",
}
FRENCH = {"Cancel": "Annuler", "Verify": "Vérifier", "Richest": "Fortunes"}


@pytest.fixture
def catalogues(hosts_folder):
    install(hosts_folder, "de", po(GERMAN | {"top": "beste"}, {"all": "alles", "half": "halb"}))
    install(hosts_folder, "fr", po(FRENCH, {"all": "tout"}))


@pytest.mark.parametrize(("locale", "label"), [("de", "Abbrechen"), ("ja", "Cancel"), ("en-GB", "Cancel")])
async def test_a_private_reply_is_in_the_members_language(hall, locale, label):
    hall.speak(locale, server="fr")
    assert label in buttons(await hall.keno("break", duration="day"))
    assert label in buttons(await hall.press(await hall.keno("data"), "Delete…"))


async def test_a_leaderboard_is_in_the_servers_language_and_a_private_copy_in_the_members(hall):
    hall.speak("de", server="fr")
    board = await hall.keno("top", board="richest")
    assert "Fortunes" in public(board)
    assert "Reichste" in private(await hall.choose(board, "Board", ["richest"], hall.two))
    assert "Fortunes" in public(await hall.choose(board, "Board", ["richest"]))


async def test_a_gift_is_typed_in_the_members_language_and_shown_in_the_servers(hall):
    await hall.rule(gift_rule="anything", start="5000")
    hall.speak("de", server="en-US")
    assert "$2,500" in public(await hall.keno("give", player=hall.two, amount="halb"))


async def test_the_panel_sets_the_language_of_the_bots_own_posts(hall):
    hall.speak("en-US", server="fr")
    for chosen, shown, label in (["de"], "Deutsch", "Prüfen"), ([], "automatic", "Vérifier"):
        form = await hall.admin.click(await hall.keno_admin("settings"), label="Channels…")
        assert shown in private(await hall.submit(form, hall.admin, language=chosen))
        await hall.keno("live", amount="1", numbers="quick")
        assert label in buttons(await hall.finish_draw())


async def test_bets_that_share_a_commit_are_each_read_in_their_own_language(hall):
    hall.speak("de", members={hall.two: "fr"})
    hall.gather(2)
    for member, amount in (hall.one, "alles"), (hall.two, "tout"):
        await member.slash(hall.channel, "keno bet", amount=amount, numbers="1")
    assert [(await hall.wallet(member)).staked for member in (hall.one, hall.two)] == [100_00, 100_00]


async def test_a_suggestion_is_in_the_members_language(hall):
    hall.speak("de")
    choices = await hall.one.autocomplete(hall.channel, "keno bet", "table", "")
    assert any("zurück" in choice["name"] for choice in choices)


async def test_commands_are_registered_again_only_when_a_catalogue_changes(hall, hosts_folder, monkeypatch):
    await registration.register(hall.env.bot.tree, hall.casino, None)
    assert await puts_against(hall, monkeypatch, listing(hall)) == 0
    install(hosts_folder, "es", po({"Richest": "Más ricos", "This month's crowns by default": "Por defecto"}))
    assert await puts_against(hall, monkeypatch, listing(hall)) == 1
    (top,) = [each for each in hall.calls("PUT")[-1].json[0]["options"] if each["name"] == "top"]
    (board,) = top["options"]
    assert not top.get("name_localizations")
    assert board["description_localizations"] == {"es-ES": "Por defecto", "es-419": "Por defecto"}
    (richest,) = [choice for choice in board["choices"] if choice["value"] == "richest"]
    assert richest["name_localizations"]["de"] == "Reichste"
    assert await puts_against(hall, monkeypatch, listing(hall)) == 0


async def test_a_hosts_overlong_label_is_cut_and_the_host_is_told(hall, hosts_folder):
    install(hosts_folder, "it", po({"Cancel": "a" * 81}))
    hall.speak("it")
    assert "a" * 80 in buttons(await hall.keno("break", duration="day"))
    assert ["Shorten its translation" in each.getMessage() for each in hall.errors()] == [True]
