"""Making a rough link exact: Lucas and Kanade's method, over space and time together."""

from dataclasses import dataclass

import numpy as np

from touchline.alignment.agreement import BLOCK, DETAIL, block_means, poll
from touchline.alignment.footage import MATCH_PICTURE, MatchFootage, ReelFootage
from touchline.alignment.framing import Framing, Lens, centres
from touchline.alignment.link import Link
from touchline.analysis.arrays import Floats, Indices, Times

BROAD = Lens(MATCH_PICTURE, fine=1.1, coarse=3.0)

_MOST_PICTURES = 8
_SHIFTS = (0, -0.06, 0.06, -0.13, 0.13, -0.24, 0.24)  # seconds of the match
_MOMENT = 0.03  # seconds of the match, either way, over which motion is measured
_NOISE = 0.5  # squared grey levels
# A step makes the framing wider, taller, further right and lower, and the reel later and slower.
_LONGEST_STEP = np.array([0.04, 0.04, 0.025, 0.025, 0.08, 0.15])
_LATER = 4


@dataclass(frozen=True)
class Registration:
    """Fits links to a few of the match's pictures."""

    reel: ReelFootage
    times: Times
    pictures: Floats
    lens: Lens

    @classmethod
    def to(
        cls, reel: ReelFootage, match: MatchFootage, rows: Indices, lens: Lens = DETAIL
    ) -> "Registration":
        rows = rows[np.linspace(0, len(rows) - 1, min(_MOST_PICTURES, len(rows)), dtype=np.intp)]
        return cls(reel, match.times[rows], _with_changes(lens(match.pictures[rows])), lens)

    def likeness(self, link: Link) -> float:
        ours = self.lens(self._between_frames(link.in_reel(self.times)), link.framing)
        ayes, votes, *_ = poll(_with_changes(ours), self.pictures)
        halves = (slice(len(ours)), slice(len(ours), None))
        return sum(float(ayes[half].sum() / (votes[half].sum() + 1)) for half in halves) / 2

    def timed(self, link: Link) -> Link:
        """The best link nearby that has the same framing."""
        return self._best_along(link, np.eye(6)[_LATER])

    def slid(self, link: Link) -> Link:
        """In a pan, a late frame looks like a shifted one, and only the players tell them apart.

        That is too slight a slope for `fitted` to descend, so this tries each such trade.
        """
        curvature, _ = self._equations(link, keep_speed=True)
        trade = np.linalg.inv(curvature)[_LATER]
        return self._best_along(link, trade / trade[_LATER])

    def fitted(self, link: Link, *, keep_speed: bool, steps: int = 2) -> Link:
        for _ in range(steps):
            step = np.linalg.solve(*self._equations(link, keep_speed))
            link = self._moved(link, step.clip(-_LONGEST_STEP, _LONGEST_STEP))
        return link

    def _best_along(self, link: Link, direction: Times) -> Link:
        return max((self._moved(link, shift * direction) for shift in _SHIFTS), key=self.likeness)

    def _moved(self, link: Link, step: Times) -> Link:
        wider, taller, right, down, later, slower = step.tolist()
        old, middle = link.framing, float(self.times.mean())
        framing = Framing(
            old.wide * (1 + wider),
            old.tall * (1 + taller),
            old.right + old.wide * right,
            old.down + old.tall * down,
        )
        return Link(framing, link.in_reel(middle + later), middle, link.speed / (1 + slower))

    def _equations(self, link: Link, keep_speed: bool) -> tuple[Times, Floats]:
        """For the step that turns the reel's pictures into ours, heeding the blocks that agree."""
        moments = link.in_reel(np.add.outer([-_MOMENT, 0, _MOMENT], self.times))
        before, seen, after = self.lens(self._between_frames(moments), link.framing)
        _, height, width = seen.shape
        down, right = np.gradient(seen, 1 / height, 1 / width, axis=(1, 2))
        motion = (after - before) / (2 * _MOMENT)
        elapsed = (self.times - self.times.mean()).astype(np.float32) * (not keep_speed)
        slopes = [right * centres(width), down * centres(height)[:, None], right, down, motion]
        slopes.append(motion * elapsed[:, None, None])

        seen = _with_changes(seen)
        sizes = [np.sqrt(block_means(each * each) + _NOISE) for each in (seen, self.pictures)]
        trust = (block_means(seen * self.pictures) / (sizes[0] * sizes[1])).clip(0.1, 1) ** 2
        gain, our_gain = ((trust / size).repeat(BLOCK[0], 1).repeat(BLOCK[1], 2) for size in sizes)
        effects = (_with_changes(np.stack(slopes)) * gain).reshape(len(slopes), -1)
        misfit = (self.pictures * our_gain - seen * gain).ravel()
        return effects @ effects.T + np.diag(_LONGEST_STEP**-2), effects @ misfit

    def _between_frames(self, times: Times) -> Floats:
        before, after = np.moveaxis(self.reel.pictures[self.reel.frames_around(times)], -3, 0)
        share = (times * self.reel.rate % 1).astype(np.float32)[..., None, None]
        return np.asarray(before * (1 - share) + after * share, np.float32)


def _with_changes(pictures: Floats) -> Floats:
    """Pictures, then their differences: before a still camera, only those tell the time."""
    return np.concatenate([pictures, np.diff(pictures, axis=-3)], axis=-3)
