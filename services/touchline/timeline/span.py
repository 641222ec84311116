from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    """Seconds from a video's first picture. The end is exclusive."""

    start: float
    end: float

    @property
    def duration(self) -> float:
        return self.end - self.start

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    def holds(self, time: float) -> bool:
        return self.start <= time < self.end

    def overlap(self, other: "Span") -> float:
        """The seconds that both spans cover."""
        return max(0.0, min(self.end, other.end) - max(self.start, other.start))

    def padded(self, seconds: float) -> "Span":
        return Span(self.start - seconds, self.end + seconds)


def clock(seconds: float) -> str:
    """A time as it is written in a sentence, such as 47:05."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))
