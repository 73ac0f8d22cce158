"""A round's result in the server's language, and a server's own emoji as its currency."""

import pytest

from keno.i18n import _, speaking
from keno.locales import find_language
from keno.parsing.balances import Fault, read_balance
from keno.pictures.drawing import drawable
from tests.bot import nights
from tests.bot.hall import buttons, files, private, public
from tests.bot.test_languages import catalogues  # noqa: F401

pytestmark = pytest.mark.usefixtures("catalogues")


async def test_a_result_is_in_the_servers_language_only_if_it_is_public(hall):
    hall.speak("de", server="fr")
    assert "Vérifier" in buttons(await hall.play(0))
    await hall.rule(public=False)
    assert "Prüfen" in buttons(await hall.play(0))


async def test_a_picture_is_in_its_messages_language(hall, monkeypatch):
    monkeypatch.setattr("bot.core.boards.board", lambda *given, **named: _("Verify").encode())
    hall.speak("de", server="fr")
    assert (await files(await hall.play(0)))["board.png"].decode() == "Vérifier"


async def test_own_words_are_suggested(hall):
    hall.speak("de")
    choices = await hall.one.autocomplete(hall.channel, "keno bet", "amount", "al")
    assert [choice["value"] for choice in choices] == ["al", "alles"]


async def test_a_servers_emoji_is_typed_by_name_and_is_readable_on_buttons(hall):
    coin = f"<:gold_coin:{hall.guild.create_emoji('gold_coin').id}>"
    for typed, said in (":silver:", "can't be the symbol"), (":gold_coin: 10", f"{coin} 100"):
        form = await hall.admin.click(await hall.keno_admin("settings"), label="Money…")
        assert said in private(await hall.submit(form, hall.admin, symbol=typed))
    result = await hall.play(0, amount="gold coin 10")
    assert f"staked {coin} 10" in public(result)
    assert any(label.endswith(" gold coin 10") for label in buttons(result))
    assert drawable(f"{coin} 10") == "gold coin 10"


async def test_a_setting_may_carry_a_symbol_that_has_a_side(hall):
    await hall.rule(symbol="10 €", start="200 €")
    assert (await hall.settings()).start == 200_00


def test_a_file_of_balances_reads_the_same_in_every_language():
    with speaking(find_language("de")):
        assert read_balance(["1.000"], "$").fault is Fault.AMOUNT


async def test_where_nobody_has_set_a_language_a_result_is_in_its_players(hall):
    hall.speak("de")
    assert "Prüfen" in buttons(await hall.play(0))
    await hall.rule(language="fr")
    assert "Vérifier" in buttons(await hall.play(0))


async def test_where_nobody_has_set_a_language_a_draw_is_in_that_of_the_member_who_opened_it(hall):
    hall.speak("fr", members={hall.one: "de"})
    await hall.keno("live", amount="1", numbers="7", draws=2)
    await hall.keno("live", hall.two, amount="1", numbers="7")
    assert "Prüfen" in buttons(await hall.finish_draw())
    await hall.wait(61)
    assert "Prüfen" in buttons(hall.posted()[-1])
    await hall.keno("live", hall.two, amount="1", numbers="7")
    assert "Vérifier" in buttons(await hall.finish_draw())


async def test_where_nobody_has_set_a_language_a_night_is_in_that_of_the_admin_who_planned_it(hall):
    hall.speak("fr", members={hall.admin: "de"})
    await hall.keno_admin("night", start="now")
    await hall.keno("live", at=hall.guild.create_text_channel("other"), amount="1", numbers="7")
    await hall.wait()
    await hall.press(hall.posted()[0], buttons(hall.posted()[0])[0])
    assert "Prüfen" in buttons(await nights.draw(hall))
