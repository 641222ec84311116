"""Styles by name and from files. A model's code is imported only when it is chosen."""

from functools import cache
from importlib.resources import files

from touchline.errors import InvalidArgumentError
from touchline.summarization.style import Fitted, Style
from touchline.summarization.styles.rules import RuleStyle

DEFAULT, LEAGUE = BUILT_IN = ("default", "league")
SIGNALS, TRANSFORMER = MODELS = ("signals", "transformer")

MAX_STYLE_BYTES = 256 * 1024**2

_CHECKPOINT_START = b"PK\x03\x04"


@cache
def built_in_style(name: str) -> Style:
    if name == LEAGUE:
        weights = files(__package__) / "signals" / "league.safetensors"
        return read_style(weights.read_bytes(), LEAGUE)
    return RuleStyle()


def read_style(data: bytes, name: str) -> Style:
    """From a file that `train style` wrote, or one of the SoccerHigh authors' checkpoints."""
    fitted = _read_fitted(data, name)
    if fitted.model == SIGNALS:
        from touchline.summarization.styles.signals.style import SignalStyle

        return SignalStyle(fitted)
    if fitted.model == TRANSFORMER:
        from touchline.summarization.styles.transformer.style import TransformerStyle

        return TransformerStyle(fitted)
    raise InvalidArgumentError(f"{name} holds a model that this Touchline lacks; upgrade it.")


def _read_fitted(data: bytes, name: str) -> Fitted:
    if data.startswith(_CHECKPOINT_START):
        from touchline.summarization.styles.transformer.checkpoints import read_checkpoint

        return read_checkpoint(data, name)
    from touchline.summarization.styles.files import decode_style

    return decode_style(data, name)
