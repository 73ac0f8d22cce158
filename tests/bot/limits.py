"""Discord's limits on what a bot sends. SimCord checks only some of them."""

import re
from collections import Counter

ROW, BUTTON, MENU, TEXT_BOX, CHANNEL_MENU, TEXT, GALLERY, FILE, CONTAINER, LABEL = (
    1, 2, 3, 4, 8, 10, 12, 13, 17, 18,
)  # fmt: skip
LONGEST = {
    BUTTON: {"label": 80},
    MENU: {"placeholder": 150},
    CHANNEL_MENU: {"placeholder": 150},
    TEXT_BOX: {"placeholder": 100, "value": 4000},
    TEXT: {"content": 4000},
    LABEL: {"label": 45, "description": 100},
}
FILE_BYTES = 10 * 2**20


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[key] for key in ("component", "accessory") if key in component)


def length(text):
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le")) // 2


def check_lengths(node, **longest):
    for name, most in longest.items():
        assert name not in node or 1 <= length(node[name]) <= most, (name, node)


def check_request(request):
    body = request.json
    if isinstance(body, dict) and request.path.endswith("/callback"):
        if body["type"] == 9:
            return check_form(body["data"])
        body = body.get("data")
    if isinstance(body, dict) and "components" in body:
        assert body.get("allowed_mentions") == {"parse": []}, request.path
        check_message(body["components"])
    if isinstance(body, dict) and "choices" in body:
        check_choices(body["choices"])
    return None


def check_message(components):
    everything = list(walk(components))
    assert 1 <= len(everything) <= 40
    assert sum(length(part["content"]) for part in everything if part["type"] == TEXT) <= 4000
    for part in everything:  # Discord shows the asterisks of bold text that ends in a space
        assert not re.search(r"\*\*\d[\d.,]*\xa0\*\*", part.get("content", "")), part
    assert not [part for part in everything if part["type"] in (TEXT_BOX, LABEL)]
    _check_parts(everything)


def check_form(form):
    check_lengths(form, title=45, custom_id=100)
    assert 1 <= len(form["components"]) <= 5
    assert {part["type"] for part in form["components"]} <= {LABEL, TEXT}
    for field in (part["component"] for part in form["components"] if part["type"] == LABEL):
        assert not field.get("disabled")
        assert field.get("min_values", 1) > 0 or field.get("required") is False
        assert len(field.get("value", "")) <= field.get("max_length", 4000)
    _check_parts(list(walk(form["components"])))


def _check_parts(parts):
    for name in "custom_id", "id":
        assert max(Counter(part[name] for part in parts if name in part).values(), default=1) == 1
    for part in parts:
        check_lengths(part, custom_id=100, **LONGEST.get(part["type"], {}))
        assert 0 <= part.get("id", 0) < 2**31
        if part["type"] == ROW:
            kinds = [child["type"] for child in part["components"]]
            assert len(kinds) == 1 or (set(kinds) == {BUTTON} and len(kinds) <= 5)
        elif part["type"] == CONTAINER:
            assert part["components"]
        elif part["type"] == GALLERY:
            assert 1 <= len(part["items"]) <= 10
            assert all(1 <= length(item["description"]) <= 1024 for item in part["items"])
        elif part["type"] in (MENU, CHANNEL_MENU):
            _check_menu(part)


def _check_menu(menu):
    options = menu.get("options", ())
    chosen = menu.get("default_values") or [option for option in options if option.get("default")]
    assert 0 <= menu["min_values"] <= menu["max_values"] <= 25
    assert len(chosen) <= menu["max_values"]
    if menu["type"] == MENU:
        assert 1 <= menu["max_values"] <= len({option["value"] for option in options}) == len(options) <= 25
    for option in options:
        check_lengths(option, label=100, value=100, description=100)


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert choice["name"].strip()
        check_lengths(choice, name=100, value=100)


def _longest(node, field):
    """Discord counts the longest of a field's translations."""
    most = max(map(length, [node[field], *node.get(f"{field}_localizations", {}).values()]))
    assert most <= 100, node
    return most


def check_command(command):
    """Returns the characters that count towards the whole command's 8,000."""
    options, choices = command.get("options", []), command.get("choices", [])
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", command["name"])
    assert command["description"] != "…"  # what discord.py sends for one that was left out
    check_lengths(command, description=100)
    assert len({option["name"] for option in options}) == len(options) <= 25
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    assert not (choices and command.get("autocomplete"))
    check_choices(choices)
    assert not command.get("name_localizations")
    own = len(command["name"]) + _longest(command, "description")
    own += sum(_longest(choice, "name") + len(choice["value"]) for choice in choices)
    return own + sum(map(check_command, options))
