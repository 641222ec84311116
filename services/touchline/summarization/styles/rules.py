"""The default style: rules, with nothing fitted."""

from collections.abc import Sequence

from touchline.summarization.cutting import Cutter
from touchline.summarization.story import Story
from touchline.summarization.style import Offer, Part

_LEAST_SHARE = 0.4


class RuleStyle:
    encoder = ""

    def offers(self, parts: Sequence[Part]) -> list[Offer]:
        offers = []
        for number, part in enumerate(parts):
            cutter = Cutter(part.timeline)
            for event in part.timeline.events:
                story = Story(event, part.timeline, cutter)
                live = story.essentials()
                offers.append(Offer(live.start, live.end, number, event.score, event))
                offers += [
                    Offer(e.span.start, e.span.end, number, event.score * e.worth, event, True)
                    for e in story.extras()
                ]
        return offers

    def least_worth(self, best: float) -> float:
        return _LEAST_SHARE * best
