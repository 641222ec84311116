import pytest

from touchline.errors import InvalidArgumentError, PermissionDeniedError
from touchline.settings import Settings
from touchline.storage.buckets import is_taken, object_to_import

SETTINGS = Settings.from_environment(
    {
        "TOUCHLINE_S3_ENDPOINT": "http://127.0.0.1:9000",
        "TOUCHLINE_S3_SECRET_KEY": "the-secret",
        "TOUCHLINE_TOKEN": "the-token-of-16-characters",
        "TOUCHLINE_STORE": "s3://shared/touchline",
        "TOUCHLINE_IMPORT_PREFIXES": "s3://archive/in, s3://shared",
        "TOUCHLINE_OUTPUT_PREFIXES": "s3://archive/out/",
    }
)


def test_secrets_stay_out_of_logs():
    assert "the-" not in repr(SETTINGS)


@pytest.mark.parametrize(
    ("variable", "text"),
    [
        ("TOUCHLINE_PORT", "65536"),
        ("TOUCHLINE_RUNNING_JOBS", "0"),
        ("TOUCHLINE_TOKEN", "short"),
        ("TOUCHLINE_STORE", "/data"),
        ("TOUCHLINE_IMPORT_PREFIXES", "s3://"),
        ("TOUCHLINE_IMPORT_PREFIXES", "s3://a,"),
        ("TOUCHLINE_S3_ENDPOINT", "minio:9000"),
    ],
)
def test_a_bad_setting_is_named(variable, text):
    with pytest.raises(InvalidArgumentError, match=f"^{variable} must be"):
        Settings.from_environment({variable: text})


def test_a_bucket_needs_an_endpoint():
    with pytest.raises(InvalidArgumentError, match="TOUCHLINE_S3_ENDPOINT"):
        Settings.from_environment({"TOUCHLINE_STORE": "s3://touchline"})


def test_an_allowed_object_is_found():
    found = object_to_import(SETTINGS, "s3://archive/in/2026/Final (1).mp4")
    assert (found.store.bucket, found.store.prefix + found.key) == (
        "archive",
        "in/2026/Final (1).mp4",
    )


@pytest.mark.parametrize(
    "uri",
    ["s3://archive/inner/a", "s3://archive/out/a", "s3://shared2/a", "s3://shared/touchline/a"],
)
def test_other_prefixes_and_the_store_itself_are_denied(uri):
    with pytest.raises(PermissionDeniedError):
        object_to_import(SETTINGS, uri)


def test_leave_to_read_is_not_leave_to_write():
    with pytest.raises(PermissionDeniedError):
        is_taken(SETTINGS, "s3://archive/in/a.mp4")


@pytest.mark.parametrize(
    "uri",
    [
        "/a.mp4",
        "file:///a.mp4",
        "s3://archive/in/",
        "s3://archive/in/../a",
        "s3://archive/in/..\\a",
    ],
)
def test_only_plain_object_names_are_taken(uri):
    with pytest.raises(InvalidArgumentError):
        object_to_import(SETTINGS, uri)
