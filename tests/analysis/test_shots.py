from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from touchline.analysis.boundaries.detector import Boundary
from touchline.analysis.shots import clear_spans, shot_spans, transitions
from touchline.timeline import Span, Transition

DURATION = 20.0
times = st.integers(0, 499).map(lambda frame: frame / 25)
spans = st.builds(lambda t, n: Span(t, min(t + n / 25, DURATION)), times, st.integers(1, 40))
boundaries = st.one_of(
    times.map(lambda time: Boundary(time, time, Transition.CUT)),
    spans.map(lambda span: Boundary(span.start, span.end, Transition.DISSOLVE)),
)


@given(st.lists(boundaries, max_size=12), st.lists(spans, max_size=4))
def test_any_detections_tile_the_video(found, wipes):
    changes = transitions(found, wipes, DURATION)
    shots = shot_spans(changes, DURATION)
    assert (shots[0].start, shots[-1].end) == (0, DURATION)
    assert all(one.end == other.start for one, other in pairwise(shots))
    assert all(shot.duration > 0 for shot in shots)
    assert all(span.duration >= 0 for span in clear_spans(changes, DURATION))


def test_a_cut_that_two_ranges_report_stays_one_cut():
    cut = Boundary(10, 10, Transition.CUT)
    assert transitions([cut, cut], [], DURATION) == [cut]


def test_what_is_detected_inside_a_wipe_is_the_wipe():
    inside = [Boundary(5.2, 5.2, Transition.CUT), Boundary(5.6, 5.9, Transition.DISSOLVE)]
    assert [change.kind for change in transitions(inside, [Span(5, 6)], DURATION)] == ["wipe"]
