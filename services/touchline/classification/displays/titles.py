"""What a display says of the verdict."""

from typing import NamedTuple

from touchline.classification.classifier import Attribution, Certainty, Verdict
from touchline.classification.displays.canvas import INK, MUTED, Canvas, Style

_ACCENT = (250, 176, 52)
_DOUBTS = {Certainty.UNSURE: "unsure", Certainty.NOT_SOCCER: "not soccer"}


class Titles(NamedTuple):
    label: str
    probability: str
    remarks: str

    def draw(self, canvas: Canvas, x: int, baseline: int, size: int, room: int) -> None:
        """On one line. The label gives way to its probability, and to the start of the remarks."""
        label, figure = Style(size, INK, 600), Style(size, _ACCENT, 600)
        remarks, gap, end = Style(size * 5 // 8, MUTED), size // 2, x + room
        kept = canvas.width_of(self.probability, figure) + 2 * gap
        kept += min(canvas.width_of(self.remarks, remarks), room // 4)
        x += canvas.write(self.label, x, baseline, label, room - kept) + gap
        x += canvas.write(self.probability, x, baseline, figure, end - x) + gap
        canvas.write(self.remarks, x, baseline, remarks, end - x)


def titles_for(verdict: Verdict, attribution: Attribution) -> Titles:
    """They name the label that is explained, which need not be the likeliest."""
    remarks = [_DOUBTS[verdict.certainty]] if verdict.certainty in _DOUBTS else []
    if verdict.label != attribution.label:
        remarks.append(f"likeliest is {verdict.label}, {_percent(verdict, verdict.label)}")
    return Titles(attribution.label, _percent(verdict, attribution.label), "  ·  ".join(remarks))


def _percent(verdict: Verdict, label: str) -> str:
    probability = verdict.probabilities[label]
    return "<1%" if probability < 0.005 else ">99%" if probability > 0.995 else f"{probability:.0%}"
