"""Records of one kind, with the objects that belong to each."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from touchline.errors import DataLossError, InvalidArgumentError, NotFoundError
from touchline.storage import codec
from touchline.storage.objects import MissingObjectError, ObjectStore, delete_under, put_bytes
from touchline.storage.records import Record

_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,127}")

Stored = TypeVar("Stored", bound=Record)


def check_id(what: str, identifier: str, built_in: tuple[str, ...] = ()) -> None:
    """For an id that the caller chooses."""
    if identifier in built_in:
        raise InvalidArgumentError(f"The name {identifier} is built in; choose another.")
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,62}", identifier):
        raise InvalidArgumentError(
            f"{identifier[:80]!r} cannot be {what}; give up to 63 lower-case letters, digits and "
            "hyphens, starting with a letter or digit."
        )


@dataclass(frozen=True)
class Collection(Generic[Stored]):
    """The resource `reels/a1` is the record `reels/a1.json` and the files in `data/reels/a1/`.

    Each of a record's tags is an empty object under `tags/`, so that finding by tag reads no
    other record. A tag is written before its record and checked against it, so a crash between
    the two is harmless.
    """

    store: ObjectStore
    plural: str
    kind: type[Stored]

    def find(self, name: str) -> Stored | None:
        try:
            return codec.decode(self.kind, self.store.read(self._record_key(name)), name)
        except MissingObjectError:
            return None

    def get(self, name: str) -> Stored:
        if (record := self.find(name)) is None:
            raise self._not_found(name)
        return record

    def scan(self, *, tag: str = "", after: str = "") -> Iterator[Stored]:
        """The records past the name `after`. One that is damaged does not hide the others."""
        prefix = self._tag_prefix(tag) if tag else ""
        start = prefix + self._record_key(after) if after else ""
        for key in self.store.keys(f"{prefix}{self.plural}/", start):
            record = self._find_intact(key.removeprefix(prefix).removesuffix(".json"))
            if record and (not tag or tag in record.tags):
                yield record

    def save(self, record: Stored) -> None:
        old_tags = self._tag_keys(self._find_intact(record.name))
        new_tags = self._tag_keys(record)
        for key in new_tags - old_tags:
            put_bytes(self.store, key, b"")
        put_bytes(self.store, self._record_key(record.name), codec.encode(record))
        for key in old_tags - new_tags:
            self.store.delete(key)

    def delete(self, name: str) -> None:
        """The files go first, so that an interrupted deletion can be seen and repeated."""
        if self.store.size(self._record_key(name)) is None:
            raise self._not_found(name)
        tags = self._tag_keys(self._find_intact(name))
        self.delete_files(name)
        for key in (self._record_key(name), *tags):
            self.store.delete(key)

    def delete_files(self, name: str) -> None:
        delete_under(self.store, self.file_key(name, ""))

    def file_key(self, name: str, file: str) -> str:
        return f"data/{self.checked(name)}/{file}"

    def checked(self, name: str) -> str:
        """A name from a caller becomes part of a key only through here."""
        plural, _, identifier = name.partition("/")
        if plural != self.plural or not _ID.fullmatch(identifier):
            raise InvalidArgumentError(
                f"{name[:80]!r} is not the name of one of the {self.plural}; give {self.plural}/ "
                "and an id of lower-case letters, digits and hyphens."
            )
        return name

    def _find_intact(self, name: str) -> Stored | None:
        with suppress(DataLossError, InvalidArgumentError):
            return self.find(name)
        return None

    def _not_found(self, name: str) -> NotFoundError:
        return NotFoundError(f"{name} does not exist; list the {self.plural} to see what does.")

    def _record_key(self, name: str) -> str:
        return f"{self.checked(name)}.json"

    def _tag_keys(self, record: Stored | None) -> set[str]:
        if record is None:
            return set()
        return {self._tag_prefix(tag) + self._record_key(record.name) for tag in record.tags}

    @staticmethod
    def _tag_prefix(tag: str) -> str:
        return f"tags/{hashlib.sha256(tag.encode()).hexdigest()[:32]}/"
