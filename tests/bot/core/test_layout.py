from bot.core.layout import as_view, button, card, row, text


async def test_a_screen_can_be_sent_again_after_a_failed_try():
    screen = card(text("Hello", None, ""), row(None), row(button("Play", "start"), None))
    first, second = as_view(screen), as_view(screen)
    for view in first, second:
        container, words, controls, play = view.walk_children()
        assert container.children == [words, controls]
        assert (words.content, play.custom_id) == ("Hello", "start")
        assert view.is_finished()
