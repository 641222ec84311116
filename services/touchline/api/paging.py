"""Both ends of a paged list."""

import base64
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, Protocol, TypeVar

from touchline.api.limits import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE
from touchline.errors import InvalidArgumentError
from touchline.storage.collection import Collection, Stored


class PageRequest(Protocol):
    page_size: int
    page_token: str


Request = TypeVar("Request", bound=PageRequest)


def page(
    records: Collection[Stored], request: PageRequest, tag: str = ""
) -> tuple[list[Stored], str]:
    """A page and the next one's token. A token holds a name, so deletions shift nothing."""
    if request.page_size < 0:
        raise InvalidArgumentError(
            f"page_size is {request.page_size}; give from 1 to {MAX_PAGE_SIZE}, or leave it out."
        )
    size = min(request.page_size or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)
    after = _name_in(request.page_token, records, tag) if request.page_token else ""
    found = list(islice(records.scan(tag=tag, after=after), size + 1))
    if len(found) <= size:
        return found, ""
    token = base64.urlsafe_b64encode(json.dumps([tag, found[size - 1].name]).encode())
    return found[:size], token.decode()


def every_item(list_page: Callable[[Request], Any], request: Request, field: str) -> Iterator[Any]:
    while True:
        response = list_page(request)
        yield from getattr(response, field)
        if not response.next_page_token:
            return
        request.page_token = response.next_page_token


def _name_in(token: str, records: Collection[Stored], tag: str) -> str:
    with suppress(ValueError, RecursionError, InvalidArgumentError):
        match json.loads(base64.urlsafe_b64decode(token)):
            case [token_tag, str(name)] if token_tag == tag:
                return records.checked(name)
    raise InvalidArgumentError(
        "page_token did not come from this list; start again from the first page."
    )
