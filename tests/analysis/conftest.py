from functools import cache

import pytest

from touchline.analysis.pipeline import analyze
from touchline.embedding.siglip import SiglipEncoder
from touchline.media.source import FileSource
from touchline.settings import Settings
from touchline.work import ThreadExecutor


@pytest.fixture(scope="session")
def encoder():
    return SiglipEncoder(Settings.from_environment().encoder_folder)


@pytest.fixture(scope="session")
def analysis_of(encoder):
    @cache
    def analysis(path):
        return analyze(FileSource(path, path.name), encoder=encoder, executor=ThreadExecutor())

    return analysis


@pytest.fixture(scope="session")
def timeline_of(analysis_of):
    return lambda path: analysis_of(path).timeline
