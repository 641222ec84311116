"""Shows that the paper's model learns: `python -m benchmarks.paper_model VIDEO...`.

The videos are stitched matches with truth files beside them. The last is scored, and the model is
fitted to the others. Stitched matches repeat the same few clips, so no figure here is accuracy.
"""

import argparse
import json
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from touchline.embedding.catalog import ENCODERS, Encoders
from touchline.embedding.features import frame_features
from touchline.evaluation.soccerhigh.games import Frames, Game, Half
from touchline.evaluation.soccerhigh.predictions import prediction_of
from touchline.evaluation.soccerhigh.report import score
from touchline.media.source import FileSource
from touchline.summarization.brief import Brief
from touchline.summarization.highlights import choose_highlights
from touchline.summarization.style import Example, Fitted, Part
from touchline.summarization.styles.transformer.features import features_of
from touchline.summarization.styles.transformer.intervals import frames_in
from touchline.summarization.styles.transformer.network import Network, Sizes
from touchline.summarization.styles.transformer.recipe import Recipe
from touchline.summarization.styles.transformer.style import TransformerStyle
from touchline.summarization.styles.transformer.training import fit_transformer
from touchline.summarization.styles.transformer.weights import as_fitted
from touchline.timeline import Camera, Segment, Shot, Span, Timeline
from touchline.work import ThreadExecutor, ignore_progress


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="+", type=Path)
    parser.add_argument("--encoder", choices=ENCODERS, default="dinov2")
    parser.add_argument("--cache", type=Path, default=Path("out/features"))
    parser.add_argument("--ablations", action="store_true")
    options = parser.parse_args()
    *examples, unseen = (_example(v, options.encoder, options.cache) for v in options.videos)
    features = features_of(unseen.parts[0], unseen.name)

    def show(name: str, fitted: Fitted, *, reshaped: bool = False) -> None:
        style = TransformerStyle(fitted, reshaped_offsets=reshaped)
        _report(name, unseen, style.propose(features, 0))

    def fit(recipe: Recipe) -> Fitted:
        started = time.process_time()
        fitted = fit_transformer(examples, [], options.encoder, recipe, ignore_progress)
        seconds, epoch = time.process_time() - started, fitted.settings["best_epoch"]
        print(f"(fitted in {seconds:.0f} CPU seconds; epoch {epoch} was best)")
        return fitted

    paper = Recipe()
    _report("keep everything", unseen, [Segment(0, unseen.parts[0].timeline.duration)])
    torch.manual_seed(paper.seed)
    show("untrained", as_fitted(Network(Sizes(features.shape[1])), options.encoder, paper, {}))
    show("the paper's recipe", fitted := fit(paper))
    show("the authors' decoder", fitted, reshaped=True)
    recipe = {**fitted.settings["recipe"], "nms": False}  # NMS has no part in training
    show("no NMS", replace(fitted, settings={**fitted.settings, "recipe": recipe}))
    reel = choose_highlights(unseen.parts, Brief(), TransformerStyle(fitted))
    _report("as a reel", unseen, reel.segments)
    if options.ablations:
        show("no offsets", fit(replace(paper, offsets=False)))
        show("no MixUp", fit(replace(paper, mixup=False)))


def _example(video: Path, encoder: str, cache: Path) -> Example:
    """Its editor keeps each incident and its replay, but not the close-ups between them."""
    truth = json.loads(video.with_suffix(".truth.json").read_text(encoding="utf-8"))
    cached = cache / f"{video.stem}.{encoder}.npy"
    if not cached.exists():
        source, model = FileSource(video, video.name), Encoders()(encoder)
        cache.mkdir(parents=True, exist_ok=True)
        np.save(cached, frame_features(source, encoder, model, ThreadExecutor(), ignore_progress))
    kept = [Segment(**told[shot]) for told in truth["incidents"] for shot in ("event", "replay")]
    shots = tuple(Shot(shot["start"], shot["end"], Camera.WIDE) for shot in truth["shots"])
    wipes = tuple(Span(wipe["start"], wipe["end"]) for wipe in truth["wipes"])
    timeline = Timeline(truth["duration"], truth["fps"], shots, wipes)
    return Example(video.name, [Part(timeline, np.load(cached))], kept)


def _report(name: str, match: Example, chosen: Sequence[Segment]) -> None:
    truth = tuple(Frames(frames.start, frames.stop) for frames in map(frames_in, match.kept))
    game = Game(match.name, (Half(1, truth),))
    figures = score([game], {game.name: [prediction_of(segment) for segment in chosen]})
    row = "  ".join(f"{metric} {figures[metric]:.3f}" for metric in ("precision", "recall", "f1"))
    print(f"{name:22}{row}  in {len(chosen)} shots, of {len(truth)}", flush=True)


if __name__ == "__main__":
    main()
