import pytest

from keno.pictures.drawing import drawable, text_mask


@pytest.mark.parametrize(
    "letters", ["¿¡ñáéíóú", "ãõçâêô", "àèùëïÿœæŒ«»", "äöüßÄÖÜẞ„“", "ЁёЙйЩщЪыэюя№", "Ωάς", "$€£¥₽₹₩₺₴₿฿×…"]
)
def test_the_font_has_each_languages_letters(letters):
    assert drawable(letters) == letters
    assert len({text_mask(letter, 24).tobytes() for letter in letters}) == len(letters)


@pytest.mark.parametrize(
    ("text", "shown"),
    [("1\u202f000\xa0€", "1 000 €"), ("Jose\u0301", "José"), ("𝓐𝓷𝓪", "Ana"), ("🎉 a\n\u202eb 山", "a b")],
)
def test_text_is_reduced_to_what_the_font_has(text, shown):
    assert text_mask(text, 24).tobytes() == text_mask(shown, 24).tobytes()


def test_a_long_word_is_made_smaller_and_a_very_long_one_is_cut():
    def mask(text):
        return text_mask(text, 40, max_width=170)

    assert mask("Gewinnmultiplikator").width <= 170
    assert mask("Gewinnmultiplikator").tobytes() != mask("Gewinnmultiplikatoz").tobytes()
    assert 150 < mask("W" * 100).width <= 170
