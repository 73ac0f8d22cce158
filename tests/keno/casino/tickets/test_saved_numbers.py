import pytest

from keno.casino.tickets import own_numbers, saved_numbers
from keno.casino.tickets.saved_numbers import BadName, NameMeansNumbers, SetsChanged, TooManySets
from keno.parsing.numbers import OffTheBoard, PickedTwice, TypedNumbers, WrongSpots
from tests.keno.casino.callers import BOB, caller, catch, refused


async def save(casino, name, numbers="3 14 15"):
    return await saved_numbers.save(casino, caller(), name=name, numbers=numbers)


async def resolve(casino, typed, **who):
    return own_numbers.resolve(await casino.read(caller(**who)), TypedNumbers(typed)).text


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Lucky 7", " LUCKY  ７ "),
        ("Straße", "STRASSE"),
        ("café", "cafe\N{COMBINING ACUTE ACCENT}"),
        ("誕生日", "誕生日"),
        ("जन्मदिन", "जन्मदिन"),
        ("خوش\N{ZERO WIDTH NON-JOINER}شانس", "خوششانس"),
        ("❤️", "❤"),
        ("top dog", "`top dog`"),
        ('a:"b"/c', 'a:"b"/c'),
    ],
)
async def test_a_name_gives_its_numbers_however_it_is_typed_and_only_to_its_owner(casino, name, typed):
    await save(casino, name, "15, 3, 14")
    assert await resolve(casino, typed) == "3 14 15"
    assert await resolve(casino, typed, player=BOB) == typed


@pytest.mark.parametrize(
    "name",
    [
        "7",
        "①",
        "ⓣⓞⓟ",
        "1-7",
        "٣ ١٤",
        "7️⃣",
        "3✓ 14✅",
        "1 to 5",
        "QUICK",
        "qp3",
        "7 quick 5",
        "same",
        "top",
        "hot 5",
        "**",
        "\u200b",
    ],
)
async def test_a_name_never_hides_numbers_or_a_bet(casino, name):
    with refused(NameMeansNumbers):
        await save(casino, name)


async def test_every_fault_is_named_and_nothing_is_lost(casino):
    await save(casino, "mine")
    for name in " ", "x" * 33, "a\0":
        with refused(BadName, OffTheBoard):
            await save(casino, name, "81")
    with refused(PickedTwice):
        await save(casino, "mine", "1 2 / 2 3")
    for numbers in "1-21", "1-10 / 11-21", "hot 99":
        with refused(WrongSpots):
            await save(casino, "mine", numbers)
    assert await resolve(casino, "mine") == "3 14 15"


async def test_a_set_holds_groups_or_what_a_word_gave_when_it_was_saved(casino):
    await save(casino, "ways", "(3 2 1) (4-6) (80)")
    await save(casino, "copy", "WAYS")
    assert await resolve(casino, "copy") == "1 2 3 / 4 5 6 / 80"
    (played,) = (await catch(casino, 0)).rounds
    for word, numbers in ("same", played.wager.numbers), ("hot 20", sorted(played.draw.balls)):
        await save(casino, "kept", word)
        assert await resolve(casino, "kept") == " ".join(map(str, numbers))


async def test_ten_sets_are_kept_and_one_can_be_replaced_or_forgotten(casino):
    for number in range(10):
        first = (await save(casino, f"set {number}")).sets[0]
    with refused(TooManySets):
        await save(casino, "another")
    replaced = await save(casino, "SET 0", "7")
    assert (len(replaced.sets), replaced.news.numbers) == (10, "3 14 15")
    assert (await saved_numbers.forget(casino, caller(), first.id)).news == SetsChanged()
    await saved_numbers.forget(casino, caller(), replaced.sets[-1].id)
    assert await resolve(casino, "set 0") == "set 0"
    assert len((await save(casino, "another")).sets) == 10
