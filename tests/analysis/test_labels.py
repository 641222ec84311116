from dataclasses import replace

import pytest

from tests.shorthand import shots
from touchline.analysis.direction import read_direction, shots_alone
from touchline.analysis.labels import label_incidents
from touchline.analysis.replays import Signs
from touchline.timeline import Kind

DOWN, GOALMOUTH, CHEERING = Signs(player_down=0.9), Signs(goalmouth=0.9), Signs(celebration=0.9)


@pytest.mark.parametrize(
    ("seen", "kind"),
    [
        ({}, Kind.INCIDENT),
        ({1: DOWN}, Kind.FOUL),
        ({3: DOWN}, Kind.FOUL),
        ({4: DOWN}, Kind.INCIDENT),
        ({2: GOALMOUTH}, Kind.SHOT),
        ({1: GOALMOUTH}, Kind.INCIDENT),
        ({2: Signs(goalmouth=0.6)}, Kind.INCIDENT),
        ({1: DOWN, 2: GOALMOUTH}, Kind.INCIDENT),
        ({1: CHEERING, 2: GOALMOUTH}, Kind.INCIDENT),
    ],
)
def test_an_incident_is_named_only_when_its_pictures_agree(seen, kind):
    reading = shots_alone(shots("W30 |C4 /M6* ~W5* /C3 |W30"))
    reading = replace(reading, signs=[seen.get(index, Signs()) for index in range(6)])
    replays, (incident,) = read_direction(reading)
    assert label_incidents([incident], replays, reading) == (replace(incident, label=kind),)
