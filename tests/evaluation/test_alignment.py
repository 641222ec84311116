import pytest
from hypothesis import given
from hypothesis import strategies as st

from touchline.errors import InvalidArgumentError
from touchline.evaluation.alignment import read_truth, score_alignment
from touchline.media.source import FileSource
from touchline.timeline import Segment

SHOTS = st.lists(
    st.builds(
        lambda start, length, part: Segment(start, start + length, part),
        st.floats(0, 200),
        st.floats(0, 30),
        st.integers(0, 1),
    ),
    min_size=1,
    max_size=8,
)


def files(folder, **texts):
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [FileSource(folder / name, name.replace("_", ".")) for name in texts]


def test_scores_worked_by_hand():
    truth = [Segment(10, 19.5), Segment(100, 104.5)]  # 20 and 10 frames
    found = [Segment(15, 19.5), Segment(114.5, 119), Segment(10, 19.5, part=1)]
    scores = score_alignment(found, truth)
    expected = {
        "precision": 10 / 40,
        "recall": 10 / 30,
        "f1": 20 / 70,
        "iou": 10 / 60,
        "shot_precision@iou0.45": 1 / 3,
        "shot_recall@iou0.45": 1 / 2,
        "shot_recall@iou0.55": 0,
        "shot_recall@0s": 1 / 2,
        "shot_recall@10s": 1,
        "shot_precision@80s": 2 / 3,
    }
    assert {name: scores[name] for name in expected} == pytest.approx(expected)


@given(SHOTS, SHOTS)
def test_precision_is_recall_the_other_way_round(one, other):
    there, back = score_alignment(one, other), score_alignment(other, one)
    assert all(
        there[name] == back[name.replace("precision", "recall")]
        for name in there
        if "recall" not in name
    )
    assert set(score_alignment(one, one).values()) == {1}
    assert set(score_alignment([], one).values()) == {0}


def test_each_srt_file_is_a_part(tmp_path):
    second = "1\n00:01:40,500 --> 00:01:44,500\nSegment 1\n"
    assert read_truth(files(tmp_path, a_srt="", b_SRT=second)) == [Segment(100.5, 104.5, 1)]


def test_json_may_leave_out_what_is_zero(tmp_path):
    text = '{"segments": [{"end": 4.5}, {"part": 1, "start": 2, "end": 3, "score": 1}]}'
    assert read_truth(files(tmp_path, reel_json=text)) == [Segment(0, 4.5), Segment(2, 3, 1)]


@pytest.mark.parametrize(
    ("texts", "complaint"),
    [
        ({"a_json": "[]"}, "no list of segments"),
        ({"a_json": '{"segments": []}'}, "holds 0 shots"),
        ({"a_json": '{"segments": [{"end": 2}, {"start": 3, "end": 1}]}'}, "Segment 2 of a.json"),
        ({"a_json": '{"segments": [{"end": NaN}]}'}, "Segment 1"),
        ({"a_json": '{"segments": ["1-2"]}'}, "Segment 1"),
        ({"a_json": "{}", "b_srt": ""}, "an .srt file for each part"),
    ],
)
def test_a_malformed_truth_is_refused(texts, complaint, tmp_path):
    with pytest.raises(InvalidArgumentError, match=complaint):
        read_truth(files(tmp_path, **texts))
