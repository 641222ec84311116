"""Timelines written in shorthand, and reels of them."""

from hypothesis import strategies as st

from tests.shorthand import shots
from touchline.summarization.brief import Brief
from touchline.summarization.highlights import choose_highlights
from touchline.summarization.style import Part
from touchline.summarization.styles.rules import RuleStyle
from touchline.timeline import Event, Kind, Replay, Span, Timeline, Transition


def reel_of(timelines, length=None, style=None, **wishes):
    return choose_highlights([*map(Part, timelines)], Brief(length, **wishes), style or RuleStyle())


def timeline(script, scores, rate=25):
    """`scores` is by shot; each incident comes 3.5 s before its shot ends, or halfway through."""
    broadcast, events, replays = shots(script), [], []
    for index, shot in enumerate(broadcast):
        if index in scores:
            time = shot.end - min(3.5, shot.duration / 2)
            action = Span(max(shot.start, time - 8), shot.end)
            events.append(
                Event(time, Kind.INCIDENT, scores[index], action, ("two replays", "a roar"))
            )
        if shot.replay:
            replays.append(Replay(shot.start, shot.end, events[-1].action if events else None))

    def around(kind, seconds):
        return tuple(
            Span(s.start, s.start).padded(seconds) for s in broadcast if s.entered_by == kind
        )

    wipes, dissolves = around(Transition.WIPE, 0.48), around(Transition.DISSOLVE, 0.12)
    return Timeline(
        broadcast[-1].end, rate, tuple(broadcast), wipes, dissolves, (*replays,), (*events,)
    )


@st.composite
def timelines(draw):
    frames = st.one_of(st.integers(35, 100), st.integers(35, 1000))
    shot = st.tuples(st.sampled_from("|||~/"), st.sampled_from("WWMCOG"), frames, st.booleans())
    parts = draw(st.lists(shot, min_size=1, max_size=14))
    script = " ".join(f"{way}{cam}{n / 25}{'*' * again}" for way, cam, n, again in parts)[1:]
    live = [index for index, (*_, count, again) in enumerate(parts) if not again and count >= 50]
    return timeline(script, {i: draw(st.floats(0.2, 1)) for i in live if draw(st.booleans())})
