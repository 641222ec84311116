"""Cuts work on one video into tasks."""

import math
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")

# Each task opens the file and reads its index, which grows with the video; so tasks must not.
_MOST_TASKS = 200


def batches(items: Sequence[Item], least: int) -> list[Sequence[Item]]:
    size = max(least, math.ceil(len(items) / _MOST_TASKS))
    return [items[first : first + size] for first in range(0, len(items), size)]
