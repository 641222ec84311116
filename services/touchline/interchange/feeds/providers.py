"""Loads a data provider's files with kloppy."""

import io
import warnings
from codecs import BOM_UTF8
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module

from touchline.interchange.faults import fault, listed, quoted
from touchline.interchange.feeds.documents import Document
from touchline.timeline import Feed


@dataclass(frozen=True)
class _Provider:
    module: str
    function: str
    needs: Mapping[str, str]
    """The kind of file for each of the function's parameters, the events first."""
    takes: Mapping[str, str] = field(default_factory=dict)


_PROVIDERS = (
    _Provider(
        "statsbomb", "load", {"event_data": "StatsBomb events", "lineup_data": "StatsBomb line-ups"}
    ),
    _Provider("opta", "load", {"f24_data": "Opta F24", "f7_data": "Opta F7"}),
    _Provider(
        "statsperform",
        "load_event",
        {"ma3_data": "Stats Perform MA3", "ma1_data": "Stats Perform MA1"},
    ),
    _Provider("wyscout", "load", {"event_data": "Wyscout events"}),
    _Provider(
        "sportec",
        "load_event",
        {"event_data": "Sportec events", "meta_data": "Sportec match information"},
    ),
    _Provider("datafactory", "load", {"event_data": "Datafactory events"}),
    _Provider(
        "metrica", "load_event", {"event_data": "Metrica events", "meta_data": "Metrica metadata"}
    ),
    _Provider(
        "impect",
        "load",
        {"event_data": "Impect events", "lineup_data": "Impect line-ups"},
        {"squads_data": "Impect squads", "players_data": "Impect players"},
    ),
)


def read_provider(documents: Sequence[Document]) -> Feed:
    from touchline.interchange.feeds.datasets import feed_of

    provider, inputs = _inputs(documents)
    events = next(iter(inputs.values()))
    load = getattr(import_module(f"kloppy.{provider.module}"), provider.function)
    # Streams only: kloppy would open a string as a path or a URL.
    streams = {
        key: io.BytesIO(d.content.removeprefix(BOM_UTF8).lstrip()) for key, d in inputs.items()
    }
    try:
        with warnings.catch_warnings(action="ignore"):
            return feed_of(events, load(**streams))
    except Exception as error:  # kloppy lets through whatever a missing field raises
        cause = f"{'no ' * isinstance(error, KeyError)}{quoted(next(iter(error.args), ''))}"
        raise fault(
            f"{listed([d.name for d in inputs.values()])} cannot be read as {events.kind} "
            f"({cause}); give the provider's files for one match, unchanged"
        ) from error


def _inputs(documents: Sequence[Document]) -> tuple[_Provider, dict[str, Document]]:
    first = documents[0]
    provider = next(p for p in _PROVIDERS if first.kind in {**p.needs, **p.takes}.values())
    wanted = {**provider.needs, **provider.takes}
    given: dict[str, Document] = {}
    for document in documents:
        if document.kind not in wanted.values() or document.kind in given:
            other = given.get(document.kind, first)
            raise fault(f"{document.name} does not go with {other.name}; give one match's feed")
        given[document.kind] = document
    if missing := [kind for kind in provider.needs.values() if kind not in given]:
        raise fault(f"{first.name} is {first.kind}; give the match's {missing[0]} file as well")
    return provider, {key: given[kind] for key, kind in wanted.items() if kind in given}
