"""Whether a video has a scoreboard of its own, or only glimpses of several matches'. Pure."""

from collections.abc import Sequence

from touchline.analysis.board.layout import Layout, same_teams

_FAIR_SHARE = 0.4  # of ordinary play
_CLEAR_LEAD = 2  # times as often as other matches' boards, for each of them that there is


def own_layouts(layouts: Sequence[Layout], shown: Sequence[int], frames: int) -> list[Layout]:
    """`shown` has the index of the layout in each of the `frames` that had one.

    Most matches have one layout. A board that moves has more, all with the same teams.
    """
    matches: list[list[int]] = []
    for index in sorted(set(shown), key=lambda index: -shown.count(index)):
        for match in matches:
            if same_teams(layouts[match[0]].teams, layouts[index].teams):
                match.append(index)
                break
        else:
            matches.append([index])
    counts = [sum(map(shown.count, match)) for match in matches]
    most, *rivals = sorted(counts, reverse=True) or [0]
    if not most or most < max(_FAIR_SHARE * frames, _CLEAR_LEAD * len(rivals) * sum(rivals)):
        return []
    return [layouts[index] for index in matches[counts.index(most)]]
