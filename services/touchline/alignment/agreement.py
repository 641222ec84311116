"""Whether two runs of pictures are the same footage.

Wide shots of one pitch share their stands, lines and grass, so likeness is not enough: the
pictures must also change alike. Every block of the screen has at most one vote, which keeps a
caption or a bright board from outvoting the players. A graphic that stands still does not change,
and so has no vote on that at all.
"""

from typing import NamedTuple

import numpy as np

from touchline.alignment.footage import MATCH_PICTURE, MatchFootage, ReelFootage
from touchline.alignment.framing import Lens
from touchline.alignment.link import Link
from touchline.analysis.arrays import Floats, Indices

DETAIL = Lens(MATCH_PICTURE, fine=0.6, coarse=2.0)
BLOCK = (6, 8)
"""Its height and width."""

_NOISE = 1.0  # squared grey levels: a block with this much detail has half a vote
_PLAIN_TO_SEE = 8.0  # squared grey levels: more than coding errors can account for
_DISSENTING = 0.6  # a correlation


class Poll(NamedTuple):
    """One count for each pair of pictures."""

    ayes: Floats
    """Each block's correlation, times its vote, summed."""
    votes: Floats
    plain: Floats
    """The blocks that have strong detail in both pictures."""
    dissenting: Floats
    """Those of them that differ all the same, as where the pan is alike but not the players."""


class Agreement(NamedTuple):
    looks: Floats
    """For each picture, from about 0 for strangers to 1 for twins."""
    changes: Poll
    """For each step from one picture to the next."""

    @property
    def ends(self) -> Floats:
        """For each step, the worse look of its two pictures."""
        return np.minimum(self.looks[1:], self.looks[:-1])

    @property
    def steps(self) -> Floats:
        """How well each step agrees. Where nothing moves, that is how alike its two ends look."""
        return (self.changes.ayes + self.ends) / (self.changes.votes + 1)


def compare(reel: ReelFootage, match: MatchFootage, link: Link, rows: Indices) -> Agreement:
    theirs = DETAIL(match.pictures[rows])
    times = link.in_reel(match.times[rows])
    # A change of frame rate moves each picture by up to a frame, one way or the other.
    either = DETAIL(reel.pictures[reel.frames_around(times)], link.framing)
    polls = poll(either, theirs[:, None])
    looks = polls.ayes / (polls.votes + 1)
    ours = either[np.arange(len(rows)), looks.argmax(axis=1)]
    return Agreement(looks.max(axis=1), poll(np.diff(ours, axis=0), np.diff(theirs, axis=0)))


def poll(ours: Floats, theirs: Floats) -> Poll:
    detail = np.sqrt(block_means(ours * ours) * block_means(theirs * theirs))
    weights = detail / (detail**2 + _NOISE**2)
    shared, plain = block_means(ours * theirs), detail > _PLAIN_TO_SEE
    counts = (shared * weights, detail * weights, plain, plain & (shared < _DISSENTING * detail))
    return Poll(*(count.sum(axis=(-2, -1), dtype=np.float32) for count in counts))


def block_means(pictures: Floats) -> Floats:
    *stack, height, width = pictures.shape
    strips = pictures.reshape(-1, BLOCK[1]) @ np.full(BLOCK[1], 1 / np.prod(BLOCK), np.float32)
    blocks = strips.reshape(*stack, height // BLOCK[0], BLOCK[0], width // BLOCK[1])
    return np.asarray(blocks.sum(axis=-2), np.float32)
