"""The one error that users are meant to see."""

from collections.abc import Iterable

from tracer.core.messages import Message, msg

LONGEST_QUOTE = 60


class InputError(ValueError):
    """Bad data or a bad option. `option` names the option at fault, so that a form can point at it."""

    def __init__(self, message: Message, option: str | None = None) -> None:
        super().__init__(message, option)
        self.message = message
        self.option = option

    def __str__(self) -> str:
        return str(self.message)


def quote(value: object) -> str:
    """A user's value, made short and harmless enough to stand in a message."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[: LONGEST_QUOTE + 1])
    return text if len(text) <= LONGEST_QUOTE else text[:-1] + "…"


def suggestion(given: str, known: Iterable[str]) -> Message:
    """The nearest known name or, with none near, the first few of them."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    nearest = get_close_matches(quote(given).casefold(), names, n=1)
    if nearest:
        return msg("Did you mean “{name}”?", name=quote(names[nearest[0]]))
    shown = [quote(name) for name in list(names.values())[:12]] + ["…"] * (len(names) > 12)
    return msg("The choices are: {names}.", names=", ".join(shown))
