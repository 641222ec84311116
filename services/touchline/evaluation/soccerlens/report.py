"""Scores clip by clip, gathered into figures for the whole, for each class and for the blind."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from touchline.evaluation.bootstrap import Table, intervals_of
from touchline.evaluation.soccerlens.baselines import BLIND, PUBLISHED, PUBLISHED_CLIPS, blind_gaze
from touchline.evaluation.soccerlens.cues import AnnotatedClip
from touchline.evaluation.soccerlens.notes import notes_on_scores
from touchline.evaluation.soccerlens.scoring import METRICS, Gaze, Maps, Truth

_FIGURES = (*METRICS, "accuracy")


@dataclass(frozen=True)
class Group:
    name: str
    clips: int
    metrics: Mapping[str, float]


@dataclass(frozen=True)
class Report:
    metrics: Mapping[str, float]
    """In percent, such as `P+S+C/energy`. It has `accuracy` if a model ran."""
    intervals: Mapping[str, tuple[float, float]]
    """95%, by resampling the clips. Empty for a single clip."""
    classes: tuple[Group, ...]
    baselines: tuple[Group, ...]
    """The blind maps, on the same clips and grids."""
    published: tuple[Group, ...]
    missing: tuple[str, ...]
    """The ids of the clips that were not scored. The notes say why."""
    notes: tuple[str, ...]
    maps: Mapping[str, Maps]


class Scoreboard:
    def __init__(self, listed: Sequence[AnnotatedClip]) -> None:
        self._listed = listed
        self._scores: dict[str, Table] = {}
        self._blind_scores: list[Table] = []
        self._grids: set[tuple[int, int]] = set()
        self._blind_gaze = lru_cache(maxsize=2)(blind_gaze)

    def add(self, clip: AnnotatedClip, maps: Maps, right: bool | None = None) -> None:
        """`right` is whether the model named the event, if one ran."""
        _, rows, columns = maps.shape
        truth = Truth(clip.cues, rows, columns)
        accuracy = np.nan if right is None else 100 * right
        self._scores[clip.id] = np.append(truth.score(Gaze(maps[None])), accuracy)
        self._blind_scores.append(truth.score(self._blind_gaze(rows, columns)))
        self._grids.add((rows, columns))

    def report(self, maps: Mapping[str, Maps], notes: Iterable[str]) -> Report:
        by_label = defaultdict[str, list[Table]](list)
        for clip in self._listed:
            if clip.id in self._scores:
                by_label[clip.label].append(self._scores[clip.id])
        scores = np.array([*self._scores.values()])
        metrics = _group("all", scores).metrics
        baselines = tuple(map(_group, BLIND, np.swapaxes(self._blind_scores, 0, 1)))
        blind = [group.metrics for group in baselines]
        known = scores[:, [_FIGURES.index(name) for name in metrics]]
        return Report(
            metrics=metrics,
            intervals=intervals_of([*metrics], _sums_and_counts(known), _means),
            classes=tuple(_group(label, np.array(by_label[label])) for label in sorted(by_label)),
            baselines=baselines,
            published=tuple(
                Group(name, PUBLISHED_CLIPS, dict(zip(_FIGURES, figures, strict=True)))
                for name, figures in PUBLISHED.items()
            ),
            missing=tuple(clip.id for clip in self._listed if clip.id not in self._scores),
            notes=(*notes, *notes_on_scores(metrics, blind, len(scores), self._grids)),
            maps=maps,
        )


def _group(name: str, scores: Table) -> Group:
    means = zip(_FIGURES, _means(_sums_and_counts(scores).sum(axis=0)).tolist(), strict=False)
    return Group(name, len(scores), {figure: mean for figure, mean in means if not np.isnan(mean)})


def _sums_and_counts(scores: Table) -> Table:
    """A clip with no cue of a tier has no say in that tier's means."""
    return np.hstack([np.nan_to_num(scores), ~np.isnan(scores)])


def _means(sums_and_counts: Table) -> Table:
    sums, counts = np.split(sums_and_counts, 2, axis=-1)
    return sums / np.where(counts, counts, np.nan)
