from types import SimpleNamespace

import pytest

from touchline.analysis.board.ownership import own_layouts

TEAMS = [("ARS", "CHE"), ("AR5", "CHE"), ("JUV", "MIL"), ("CHE", "ARS"), ()]
LAYOUTS = [SimpleNamespace(teams=teams) for teams in TEAMS]


@pytest.mark.parametrize(
    ("seen", "own"),
    [
        ({0: 20}, [0]),
        ({0: 6, 1: 8}, [1, 0]),
        ({0: 19, 2: 1, 3: 1}, [0]),
        ({4: 20}, [4]),
        ({}, []),
        ({0: 5}, []),
        ({0: 13, 2: 10}, []),
        ({4: 10, 0: 2, 2: 1}, []),
    ],
)
def test_a_board_is_the_videos_own_if_it_persists_with_no_real_rival(seen, own):
    shown = [index for index, count in seen.items() for _ in range(count)]
    assert own_layouts(LAYOUTS, shown, 24) == [LAYOUTS[index] for index in own]
