"""What a reader must know before comparing an evaluation's figures with others."""

from collections.abc import Iterator, Mapping, Sequence, Set

from touchline.evaluation.soccerlens.baselines import PUBLISHED_CLIPS, PUBLISHED_GRIDS
from touchline.evaluation.soccerlens.cues import TIERS
from touchline.evaluation.soccerlens.videos import CLIP_SECONDS, SLACK_SECONDS

_TITLES = {"energy": "Energy", "pointing": "Pointing", "s_iou": "S-IoU", "t_iou": "T-IoU"}


def notes_on_scores(
    metrics: Mapping[str, float],
    blind: Sequence[Mapping[str, float]],
    clips: int,
    grids: Set[tuple[int, int]],
) -> Iterator[str]:
    if clips != PUBLISHED_CLIPS:
        yield (
            f"The paper's figures are for its {PUBLISHED_CLIPS} clips and these are for {clips}, "
            "so only the blind maps are like for like."
        )
    if other := sorted(grids - PUBLISHED_GRIDS):
        rows, columns = other[0]
        yield (
            f"Maps are scored on their own grid, here {columns}x{rows}. The paper's are 14x14 "
            "(32x32 for SoccerMaster), and figures move with the grid."
        )
    unbeaten = [
        title
        for measure, title in _TITLES.items()
        if (name := f"{TIERS[-1]}/{measure}") in metrics
        and any(metrics[name] <= other[name] for other in blind)
    ]
    if unbeaten:
        yield (
            f"On {TIERS[-1]}, a map that never sees the picture does as well or better on "
            f"{', '.join(unbeaten)}."
        )


def notes_on_videos(
    listed: int, found: int, faults: Sequence[str], lengths: Mapping[str, float]
) -> Iterator[str]:
    """`faults` says why each unreadable video was so. `lengths` has the others', in seconds."""
    if found < listed:
        yield f"{listed - found} of {listed} clips have no video, and were not scored."
    for fault in dict.fromkeys(faults):
        yield f"Not scored: {fault}"
    if odd := [c for c, seconds in lengths.items() if abs(seconds - CLIP_SECONDS) > SLACK_SECONDS]:
        yield (
            f"{len(odd)} of {len(lengths)} clips do not last {CLIP_SECONDS} s, such as {odd[0]} "
            f"({lengths[odd[0]]:.0f} s). Their frames may not be the ones that were annotated."
        )
