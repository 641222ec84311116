"""An object store in MinIO or any other S3 service, through plain S3 calls only."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import BinaryIO, cast

import urllib3
from minio import Minio
from minio.error import MinioException, S3Error

from touchline.errors import (
    FailedPreconditionError,
    InvalidArgumentError,
    ResourceExhaustedError,
    TouchlineError,
    UnavailableError,
)
from touchline.settings import Settings
from touchline.storage.objects import MissingObjectError, Readable
from touchline.storage.ranges import open_ranges

_UNREACHABLE = "The object store is not answering; check that it is running, and try again."
_PASSING_FAULTS = ("InternalError", "RequestTimeout", "ServiceUnavailable", "SlowDown")
_WRITER = "x-amz-meta-touchline-writer"
_FULL = ("QuotaExceeded", "XMinioAdminBucketQuotaExceeded", "XMinioStorageFull")


@dataclass(frozen=True)
class S3Store:
    settings: Settings
    bucket: str
    prefix: str = ""

    def create_bucket(self) -> None:
        """Make the bucket if it is not there."""
        with self._calling() as client:
            if not client.bucket_exists(self.bucket):
                try:
                    client.make_bucket(self.bucket, self.settings.s3_region or None)
                except S3Error as error:
                    if error.code != "BucketAlreadyOwnedByYou":
                        raise

    def put(self, key: str, stream: Readable, size: int, *, writer: str = "") -> None:
        with self._calling() as client:
            client.put_object(
                self.bucket,
                self.prefix + key,
                cast(BinaryIO, stream),
                size,
                content_type="video/mp4" if key.endswith(".mp4") else "application/octet-stream",
                metadata={_WRITER: writer} if writer else None,
                num_parallel_uploads=1,  # minio leaks its threads when a stream raises
            )

    def read(self, key: str, offset: int = 0, length: int | None = None) -> bytes:
        with self._calling() as client:
            try:
                with client.get_object(self.bucket, self.prefix + key, offset, length or 0) as body:
                    return body.read(length)  # minio takes a length of 0 to mean everything
            except S3Error as error:
                if error.code == "InvalidRange":
                    return b""
                raise

    def open(self, key: str) -> BinaryIO:
        if (size := self.size(key)) is None:
            raise MissingObjectError
        return open_ranges(size, partial(self.read, key))

    def size(self, key: str) -> int | None:
        with suppress(MissingObjectError), self._calling() as client:
            return client.stat_object(self.bucket, self.prefix + key).size
        return None

    def writer(self, key: str) -> str | None:
        """The `writer` that an object was put with, which may be empty. None if it is not there."""
        with suppress(MissingObjectError), self._calling() as client:
            metadata = client.stat_object(self.bucket, self.prefix + key).metadata
            return metadata.get(_WRITER, "") if metadata else ""
        return None

    def keys(self, prefix: str, after: str = "") -> Iterator[str]:
        start = self.prefix + after if after else None
        with self._calling() as client:
            for found in client.list_objects(
                self.bucket, self.prefix + prefix, recursive=True, start_after=start
            ):
                yield str(found.object_name).removeprefix(self.prefix)

    def delete(self, key: str) -> None:
        with self._calling() as client:
            client.remove_object(self.bucket, self.prefix + key)

    @contextmanager
    def _calling(self) -> Iterator[Minio]:
        """The library's errors quote URLs, so callers get ours in their place."""
        try:
            yield _client(self.settings)
        except S3Error as error:
            raise _explain(error.code or "", self.bucket) from error
        except (MinioException, urllib3.exceptions.HTTPError) as error:
            raise UnavailableError(_UNREACHABLE) from error
        except ValueError as error:
            raise InvalidArgumentError(
                f"The bucket {self.bucket} or its endpoint has a name that S3 does not allow; "
                "correct it."
            ) from error


def _explain(code: str, bucket: str) -> TouchlineError:
    if code == "NoSuchKey":
        return MissingObjectError()
    if code.startswith(_PASSING_FAULTS):
        return UnavailableError(_UNREACHABLE)
    if code in _FULL:
        return ResourceExhaustedError(f"The bucket {bucket} is full; free some space in it.")
    return FailedPreconditionError(
        f"The object store answered {code} for the bucket {bucket}; check that it exists and "
        "that the TOUCHLINE_S3_* keys may use it."
    )


@cache
def _client(settings: Settings) -> Minio:
    scheme, _, host = settings.s3_endpoint.partition("://")
    return Minio(
        host,
        access_key=settings.s3_access_key or None,
        secret_key=settings.s3_secret_key or None,
        secure=scheme == "https",
        region=settings.s3_region or None,
        # minio's own pool waits five minutes for a connection.
        http_client=urllib3.PoolManager(
            maxsize=32,
            timeout=urllib3.Timeout(connect=5, read=60),
            retries=urllib3.Retry(4, backoff_factor=0.2, status_forcelist=(500, 502, 503, 504)),
        ),
    )
