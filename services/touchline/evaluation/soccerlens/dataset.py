"""The authors' two files: a list of clips, and their boxes in COCO's format."""

from collections import defaultdict
from itertools import starmap
from typing import Any

from touchline.errors import InvalidArgumentError, NotFoundError
from touchline.evaluation.files import expecting, read_json
from touchline.evaluation.soccerlens.cues import FRAMES, AnnotatedClip, Cue
from touchline.evaluation.soccerlens.videos import find_cuts
from touchline.media.source import Folder, Source

CLIP_LIST = "selected_videos_for_annotations.json"
BOXES = "annotations-coco.json"

_TIER_OF = {"small label": 0, "large label": 1, "visual cue": 2}


def read_clips(folder: Folder) -> list[AnnotatedClip]:
    """Those on the list, in its order. The boxes of any others are left out."""
    listed, boxes = _read_list(folder[_path_of(folder, CLIP_LIST)]), folder[_path_of(folder, BOXES)]
    cues = _read_cues(boxes)
    if not any(name in cues for name in listed):
        raise InvalidArgumentError(
            f"{boxes.name} has no box on any listed clip; give the two files of one release."
        )
    return [AnnotatedClip(name, *entry, cues.get(name, ())) for name, entry in listed.items()]


def files_needed(folder: Folder, with_videos: bool) -> list[str]:
    """All that running a model reads. Without videos, all that scoring saved maps does."""
    paths = [_path_of(folder, CLIP_LIST), _path_of(folder, BOXES)]
    if with_videos:
        cuts = find_cuts(folder, [video for video, _ in _read_list(folder[paths[0]]).values()])
        paths += (path for cut in cuts.values() for path in cut.files)
    return list(dict.fromkeys(paths))


def _path_of(folder: Folder, name: str) -> str:
    """The copy nearest to the top."""
    if found := [path for path in folder if path.rpartition("/")[2] == name]:
        return min(found, key=lambda path: (path.count("/"), path))
    raise NotFoundError(
        f"The data has no {name}; give the folder that holds SoccerLens's two annotation files."
    )


def _read_list(source: Source) -> dict[str, tuple[str, str]]:
    """Each clip's video and label, by its id."""
    entries = read_json(source)
    if not (entries and isinstance(entries, list)):
        raise InvalidArgumentError(f"{source.name} lists no clips; restore it from the original.")
    listed: dict[str, tuple[str, str]] = {}
    for number, entry in enumerate(entries, 1):
        with expecting("a video and a caption", f"Entry {number} of {source.name}"):
            video, label = entry["video"].strip(), entry["caption"].strip()
            name = f"{video}#{variant}" if (variant := entry.get("variant")) else video
        if name in listed:
            raise InvalidArgumentError(
                f"{source.name} lists {name[:200]} twice; remove one, or give it a variant."
            )
        listed[name] = video, label
    return listed


def _read_cues(source: Source) -> dict[str, tuple[Cue, ...]]:
    coco, drawn = read_json(source), defaultdict[str, list[tuple[Any, Any]]](list)
    with expecting("annotations that each name a listed image", source.name):
        images = {image["id"]: image for image in coco["images"]}
        for box in coco["annotations"]:
            if not box.get("no_roi"):
                image = images[box["image_id"]]
                drawn[image["video_id"]].append((box, image))
    cues = {}
    for clip, boxes in drawn.items():
        with expecting("a kind of cue and a place on a frame", f"A box of {clip} in {source.name}"):
            cues[clip] = tuple(starmap(_cue, boxes))
    return cues


def _cue(box: Any, image: Any) -> Cue:
    # Most images claim to be 1 by 1 and hold shares already, so this serves for both kinds.
    (x, y, wide, high), width, height = box["bbox"], image["width"], image["height"]
    if not (0 <= image["second"] < FRAMES and width > 0 and height > 0):
        raise ValueError(image)
    left, top = x / width, y / height
    right, bottom = left + wide / width, top + high / height
    if not (-1 < left <= right < 2 and -1 < top <= bottom < 2):  # it may overhang the picture
        raise ValueError(box)
    if left < 0 or top < 0:
        left, top, right, bottom = (max(edge, 0) for edge in (left, top, right, bottom))
    return Cue(int(image["second"]), _TIER_OF[box["label"]], left, top, right, bottom)
