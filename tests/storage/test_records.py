import json
from dataclasses import is_dataclass, replace
from types import UnionType
from typing import get_args, get_origin, get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.errors import DataLossError, FailedPreconditionError, InvalidArgumentError
from touchline.storage import codec
from touchline.storage.library import Library
from touchline.storage.objects import put_bytes
from touchline.storage.records import (
    UNFINISHED,
    JobRecord,
    MatchRecord,
    ReelRecord,
    UploadRecord,
    VideoRecord,
)
from touchline.timeline import Timeline

MATCH = MatchRecord("matches/final", 1.0, "Final", ("videos/a",), "")


@pytest.fixture
def library(settings_for_each_store):
    return Library(settings_for_each_store)


def values_of(kind):
    """Any value of a type that a record may hold."""
    if is_dataclass(kind):
        fields = {name: values_of(hint) for name, hint in get_type_hints(kind).items()}
        return st.builds(kind, **fields)
    if get_origin(kind) is tuple:
        return st.lists(values_of(get_args(kind)[0]), max_size=2).map(tuple)
    if get_origin(kind) is UnionType:
        return st.one_of(*map(values_of, get_args(kind)))
    return st.floats(allow_nan=False, allow_infinity=False) if kind is float else st.from_type(kind)


@pytest.mark.parametrize(
    "kind", [Timeline, VideoRecord, UploadRecord, MatchRecord, ReelRecord, JobRecord]
)
@settings(max_examples=25)
@given(data=st.data())
def test_every_kind_of_record_survives_storage(kind, data):
    record = data.draw(values_of(kind))
    assert repr(codec.decode(kind, codec.encode(record), "it")) == repr(record)


def test_fields_may_be_added_in_either_direction():
    record = {"name": "operations/a", "created": 1, "method": "M", "request": "{}", "later": 1}
    stored = json.dumps({"format": 1, "record": record}).encode()
    assert codec.decode(JobRecord, stored, "it") == JobRecord("operations/a", 1.0, "M", "{}")


def test_a_newer_format_is_refused():
    with pytest.raises(FailedPreconditionError, match="upgrade"):
        codec.decode(MatchRecord, b'{"format": 2, "record": {}}', "matches/a")


@pytest.mark.parametrize("stored", [b"", b"[]", b"\xff", b'{"format": 1, "record": {"name": 1}}'])
def test_a_damaged_record_hides_no_other_and_can_be_deleted(library, stored):
    library.matches.save(MATCH)
    put_bytes(library.store, "matches/broken.json", stored)
    with pytest.raises(DataLossError, match="matches/broken"):
        library.matches.get("matches/broken")
    assert list(library.matches.scan()) == [MATCH]
    library.matches.delete("matches/broken")


def test_tags_follow_their_record(library):
    job = JobRecord("operations/a", 1.0, "M", "{}", resources=("videos/a",))
    library.jobs.save(job)
    library.matches.save(MATCH)
    assert list(library.jobs.scan(tag="videos/a")) == [job]
    library.jobs.save(replace(job, ended=2.0))
    assert list(library.jobs.scan(tag=UNFINISHED)) == []
    library.matches.delete(MATCH.name)
    assert list(library.store.keys("tags/")) == []


@pytest.mark.parametrize(
    "name", ["", "videos/", "videos/../x", "videos/A", "reels/a", "videos/a\n"]
)
def test_a_name_cannot_reach_another_key(library, name):
    with pytest.raises(InvalidArgumentError):
        library.videos.get(name)
