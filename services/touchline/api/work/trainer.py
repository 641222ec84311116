"""Learning a style from what editors kept."""

import time
from collections.abc import Sequence
from dataclasses import replace

from touchline.alignment.pairs import Pair, pair_reels
from touchline.api.messages import style_message
from touchline.api.plans import encoder_to_train, inputs_to_train, recipe_of, splits_to_train
from touchline.api.work.shelf import feed_in, open_folder, video_behind
from touchline.api.work.studio import Studio
from touchline.api.work.trained import content_of, earlier_try, store_trained
from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.evaluation.soccerhigh.dataset import is_soccerhigh
from touchline.evaluation.soccerhigh.run import training_examples
from touchline.interchange.lineup import line_up
from touchline.media.source import Folder, Source
from touchline.storage.records import StyleRecord
from touchline.summarization.style import Example, Fitted, Part
from touchline.summarization.styles.files import encode_style
from touchline.v1.style_pb2 import Style, TrainStyleRequest
from touchline.work import Progress

_LEAST_SHARE_FOUND = 0.5


def train_style(
    studio: Studio, request: TrainStyleRequest, job_id: str, progress: Progress
) -> Style:
    name = f"styles/{request.style_id or job_id}"
    if earlier := earlier_try(studio.library.styles, name, job_id):
        return style_message(earlier)
    folder, warnings = open_folder(studio.shelf, request.data), list[str]()
    if is_soccerhigh(folder):
        inputs = inputs_to_train(folder, request)
        encoder = encoder_to_train(request, inputs)

        def watch(source: Source) -> Part:
            return studio.part(video_behind(source), encoder, progress)

        progress("reading the games", 0)
        examples, *validation = (
            training_examples(folder, split, inputs, watch, request.backbone)
            for split in splits_to_train(folder, request)
        )
    else:
        encoder, validation = encoder_to_train(request, "video"), []
        examples = _house_examples(studio, folder, encoder, warnings, progress)
    fitted = _fit(request, encoder, examples, validation[0] if validation else [], progress)

    data = encode_style(fitted)
    record = StyleRecord(
        name=name,
        created=time.time(),
        job_id=job_id,
        content=content_of(data),
        model=fitted.model,
        encoder=encoder,
        matches=tuple(example.name for example in examples),
        metrics=dict(fitted.scores),
        warnings=tuple(warnings),
    )
    store_trained(studio.library, studio.library.styles, record, data)
    return style_message(record)


def _house_examples(
    studio: Studio, folder: Folder, encoder: str, warnings: list[str], progress: Progress
) -> list[Example]:
    pairs = pair_reels(folder)
    feeds = [feed_in([folder[path] for path in pair.feed]) for pair in pairs]
    examples = []
    for pair, feed in zip(pairs, feeds, strict=True):
        if not (example := _aligned(studio, folder, pair, encoder, warnings, progress)):
            continue
        try:
            timelines = line_up([part.timeline for part in example.parts], feed)
        except (FailedPreconditionError, InvalidArgumentError) as error:
            warnings.append(f"The feed beside {pair.reel} was left out: {error}")
        else:
            warnings += [f"{pair.reel}: {text}" for t in timelines for text in t.warnings]
            parts = [replace(p, timeline=t) for p, t in zip(example.parts, timelines, strict=True)]
            example = replace(example, parts=parts)
        examples.append(example)
    if not examples:
        raise InvalidArgumentError(
            f"No reel was cut from the match beside it ({warnings[0].removesuffix('.')}); check "
            "that they are paired."
        )
    return examples


def _aligned(
    studio: Studio,
    folder: Folder,
    pair: Pair,
    encoder: str,
    warnings: list[str],
    progress: Progress,
) -> Example | None:
    """None when too little of the reel is found: what is missed would be taught as unwanted."""
    from touchline.alignment.pipeline import align

    videos = [video_behind(folder[path]) for path in pair.parts]
    reel, sources = folder[pair.reel], [folder[path] for path in pair.parts]
    video_behind(reel)
    alignment = align(reel, sources, executor=studio.executor, progress=progress)
    found = sum(placement.reel.duration for placement in alignment.placements)
    share = found and found / (found + sum(span.duration for span in alignment.unmatched))
    if share < _LEAST_SHARE_FOUND:
        warnings.append(f"{pair.reel} was left out, since {share:.0%} of it is in its match.")
        return None
    parts = [studio.part(video, encoder, progress) for video in videos]
    return Example(pair.reel, parts, alignment.placements)


def _fit(
    request: TrainStyleRequest,
    encoder: str,
    examples: Sequence[Example],
    validation: Sequence[Example],
    progress: Progress,
) -> Fitted:
    if encoder:
        from touchline.summarization.styles.transformer.training import fit_transformer

        return fit_transformer(examples, validation, encoder, recipe_of(request), progress)
    from touchline.summarization.styles.signals.training import fit_signals

    return fit_signals(examples, progress, request.recipe.seed)
