"""What a style is shown of each game. None of it comes from the game's summary."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from touchline.evaluation.soccerhigh.clocks import trim_shown
from touchline.evaluation.soccerhigh.dataset import Inputs, input_paths
from touchline.evaluation.soccerhigh.games import FRAME_RATE, Game, Trim
from touchline.media.source import Folder, Source
from touchline.summarization.style import Part
from touchline.timeline import Camera, Shot, Timeline, Transition

Watch = Callable[[Source], Part]
"""Analyses a video, and adds the features that the style reads."""


@dataclass(frozen=True)
class View:
    parts: Sequence[Part]
    trims: Sequence[Trim | None]
    """For each part that shows only the trimmed half, where that lies on the summary's clock."""

    def shift(self, part: int) -> float:
        trim = self.trims[part]
        return trim.start if trim else 0.0


def views_of(
    folder: Folder, games: Sequence[Game], inputs: Inputs, watch: Watch, backbone: str
) -> Iterator[View]:
    """Checks every game's files before it gives the first, since watching them takes hours."""
    paths = input_paths(folder, [game.name for game in games], inputs, backbone)
    if inputs == Inputs.VIDEO:
        from touchline.media.probe import probe

        trims = [
            _trims(game, paths[game.name], [probe(folder[p]).duration for p in paths[game.name]])
            for game in games
        ]
        for game, own in zip(games, trims, strict=True):
            yield View([watch(folder[path]) for path in paths[game.name]], own)
    elif inputs == Inputs.FEATURES:
        for game in games:
            parts = [_features_alone(folder[path]) for path in paths[game.name]]
            yield View(parts, _trims(game, paths[game.name], [p.timeline.duration for p in parts]))
    else:
        from touchline.evaluation.soccerhigh.labels import label_timelines

        for game in games:
            parts = [Part(timeline) for timeline in label_timelines(folder, game, inputs)]
            yield View(parts, [None] * len(parts))


def _trims(game: Game, paths: Sequence[str], lengths: Sequence[float]) -> list[Trim | None]:
    return [trim_shown(*each) for each in zip(game.halves, paths, lengths, strict=True)]


def _features_alone(source: Source) -> Part:
    from touchline.summarization.styles.transformer.features import read_features

    features = read_features(source)
    duration = len(features) / FRAME_RATE
    shot = Shot(0, duration, Camera.WIDE, entered_by=Transition.START)
    return Part(Timeline(duration, FRAME_RATE, (shot,)), features)
