"""How the model is fitted and decoded. The defaults are the paper's."""

from dataclasses import dataclass

from touchline.errors import InvalidArgumentError

MODEL = "transformer"

AUTHORS = "files"
"""Stands for an encoder's name when the features come from files, as the authors' do."""

FRAME_RATE = 2

_WHOLE_NUMBERS = {
    "chunk_seconds": ("chunk length in seconds", 1, 300),
    "epochs": ("number of epochs", 1, 10_000),
    "batch_size": ("batch size", 1, 256),
    "seed": ("seed", 0, 2**63 - 1),
}


@dataclass(frozen=True)
class Recipe:
    chunk_seconds: int = 60
    offsets: bool = True
    """Whether a second head says how far each frame is from its shot's ends."""
    nms: bool = True
    """Whether those offsets are decoded into shots. Otherwise frames are judged one by one."""
    mixup: bool = True
    epochs: int = 150
    learning_rate: float = 5e-5
    batch_size: int = 64
    seed: int = 42

    def __post_init__(self) -> None:
        for field, (words, least, most) in _WHOLE_NUMBERS.items():
            value = getattr(self, field)
            if not isinstance(value, int) or not least <= value <= most:
                raise InvalidArgumentError(
                    f"The {words} is {value}; give a whole number from {least} to {most}."
                )
        if not 0 < self.learning_rate <= 1:
            raise InvalidArgumentError(
                f"The learning rate is {self.learning_rate}; give one above 0 and at most 1, "
                f"such as the paper's {Recipe.learning_rate}."
            )

    @property
    def chunk_frames(self) -> int:
        return self.chunk_seconds * FRAME_RATE
