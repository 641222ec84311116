"""A damaged file gives what can be read. Storage that fails is never mistaken for one."""

import io
from dataclasses import dataclass
from itertools import count

import av
import numpy as np
import pytest

from tests.media.clips import Recipe, click_times, numbers_in, play
from touchline.errors import InvalidArgumentError, UnavailableError
from touchline.media.frames import FrameReader
from touchline.media.probe import probe
from touchline.media.render import render_reel
from touchline.media.sound import read_sound
from touchline.media.source import FileSource
from touchline.timeline import Segment, Span

RECIPES = [
    Recipe(frames=750),
    Recipe("mkv", frames=750),
    Recipe("ts", frames=750, sound_codec="mp2"),
    Recipe("mxf", frames=750, codec="mpeg2video", sound_codec="pcm_s16le"),
]
every_container = pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.suffix)


def copy_with(source, folder, change):
    path = folder / source.name
    path.write_bytes(change(source.path.read_bytes()))
    return FileSource(path, source.name)


@pytest.mark.parametrize("recipe", RECIPES[:3], ids=["mp4", "mkv", "ts"])
@pytest.mark.parametrize("kept", [0.37, 0.6, 0.9])
def test_a_truncated_recording_gives_its_readable_part(clip, tmp_path, recipe, kept):
    source = copy_with(clip(recipe), tmp_path, lambda data: data[: round(len(data) * kept)])

    info = probe(source)
    with av.open(source.path) as container:
        stored = sum(packet.size > 0 for packet in container.demux(video=0))
    assert 0 < stored < recipe.frames
    assert info.duration == pytest.approx(stored / 25, abs=0.15)

    last_second = int(info.duration) - 1
    with FrameReader(source, info) as reader:
        tail = list(reader.read([Span(last_second - 1, 30)]))
    first = 25 * (last_second - 1)
    assert numbers_in(frame for _, frame in tail[:25]) == list(range(first, first + 25))
    assert tail[-1].time == pytest.approx(info.duration, abs=0.25)

    sound = read_sound(source, info, Span(2.2, 30), 16_000, "mono")
    assert click_times(sound[0], 16_000)[-1] + 2.2 == pytest.approx(info.duration, abs=1)

    render_reel([source], [Segment(last_second - 1, 30)], tmp_path / "reel.mp4")
    assert len(play(tmp_path / "reel.mp4").times) == round(25 * info.duration) - first


def test_a_recording_cut_off_inside_its_index_is_refused(clip, tmp_path):
    with pytest.raises(InvalidArgumentError, match=r"clip\.mp4 (is not a readable|has no pic)"):
        probe(copy_with(clip(RECIPES[0]), tmp_path, lambda data: data[:300]))


@every_container
def test_damage_in_the_middle_costs_only_its_own_stretch(clip, tmp_path, recipe):
    def scribble(data):
        middle = len(data) // 2
        return data[:middle] + np.random.default_rng(0).bytes(2000) + data[middle + 2000 :]

    source = copy_with(clip(recipe), tmp_path, scribble)
    render_reel([source], [Segment(10, 22)], tmp_path / "reel.mp4")

    played = play(tmp_path / "reel.mp4")
    assert len(played.numbers) == 300
    assert played.numbers[-25:] == list(range(525, 550))
    assert click_times(played.sound, 48_000)[-1] == pytest.approx(11.6, abs=0.003)


@dataclass
class FlakySource:
    """Its reads succeed for a while, and then all fail."""

    data: bytes
    reads_left: int
    error: type[Exception]
    name: str = "flaky"

    def open(self):
        return FlakyFile(self)


class FlakyFile(io.BytesIO):
    def __init__(self, source):
        super().__init__(source.data)
        self._source = source

    def read(self, size):
        self._source.reads_left -= 1
        if self._source.reads_left < 0:
            raise self._source.error
        return super().read(min(size, len(self._source.data) // 12))


def read_pictures(source, info):
    with FrameReader(source, info, threads=2) as reader:
        for span in (Span(20, 30), Span(0, 8)):
            assert len(list(reader.read([span]))) == 25 * span.duration


@every_container
@pytest.mark.parametrize(
    ("error", "raised"), [(TimeoutError, TimeoutError), (EOFError, UnavailableError)]
)
@pytest.mark.parametrize(
    "work",
    [
        lambda source, info: probe(source),
        read_pictures,
        lambda source, info: read_sound(source, info, Span(20, 30), 8000, "mono"),
    ],
    ids=["probe", "pictures", "sound"],
)
def test_a_failure_at_any_read_reaches_the_caller(clip, capfd, recipe, error, raised, work):
    data, info = clip(recipe).path.read_bytes(), probe(clip(recipe))
    for healthy_reads in count():
        source = FlakySource(data, healthy_reads, error)
        try:
            work(source, info)
        except raised:
            assert source.reads_left == -1, "a failed read was retried"
            continue
        assert source.reads_left >= 0, f"the failure after {healthy_reads} reads was swallowed"
        break
    assert healthy_reads > 2
    assert not capfd.readouterr().err
