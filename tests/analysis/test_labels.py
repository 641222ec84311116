from dataclasses import replace

import numpy as np
import pytest

from tests.shorthand import shots
from touchline.analysis.direction import read_direction, shots_alone
from touchline.analysis.labels import SURE, label_incidents
from touchline.analysis.replays import Signs
from touchline.analysis.sights import PICTURE, read_sight
from touchline.classification.clips import read_clip, squeezed
from touchline.classification.heads.files import default_head
from touchline.embedding.siglip import SiglipEncoder
from touchline.media.source import FileSource
from touchline.settings import Settings
from touchline.timeline import Kind

DOWN, GOALMOUTH, CHEERING = Signs(foul=0.9), Signs(goalmouth=0.9), Signs(celebration=0.9)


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


def test_the_classifier_reads_the_vectors_that_analysis_has(footage):
    assert default_head().picture == PICTURE
    encoder = SiglipEncoder(Settings.from_environment().encoder_folder)

    def surest_in(folder):
        paths = sorted(footage.glob(f"stills_shot_type/{folder}/*"))[::15]
        stills = np.concatenate([read_clip(FileSource(path, ""), 1).pictures for path in paths])
        sights = [read_sight([vector], 2) for vector in encoder.embed(squeezed(stills, PICTURE))]
        return max(s.foul for s in sights) >= SURE, max(s.goalmouth for s in sights) >= SURE

    assert surest_in("foul_or_player_down") == (True, False)
    assert surest_in("goal_in_view") == (False, True)
