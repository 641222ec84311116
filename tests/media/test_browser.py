import json
import os
import shutil
import subprocess
from fractions import Fraction
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread

import pytest

from tests.media.clips import PATCH_COLOUR, Recipe
from touchline.media.render import render_reel
from touchline.timeline import Segment

PLAYER = """<video src="reel.mp4" autoplay></video><canvas></canvas><script>
const video = document.querySelector("video");
const report = (body) => fetch("/", {method: "POST", body: JSON.stringify(body)});
video.onerror = () => report({error: video.error.message});
video.onended = () => {
  const canvas = document.querySelector("canvas").getContext("2d");
  canvas.drawImage(video, 0, 0);
  report({
    time: video.currentTime,
    size: [video.videoWidth, video.videoHeight],
    frames: video.getVideoPlaybackQuality().totalVideoFrames,
    soundBytes: video.webkitAudioDecodedByteCount,
    colour: [...canvas.getImageData(40, 80, 1, 1).data.slice(0, 3)],
  });
};
</script>"""
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--autoplay-policy=no-user-gesture-required",
    "--mute-audio",
]


def play_in_chromium(chromium, folder):
    """What the page saw once `reel.mp4` had ended or failed."""
    reports = Queue()

    class Site(SimpleHTTPRequestHandler):
        def __init__(self, *request):
            super().__init__(*request, directory=folder)

        def do_POST(self):
            reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    (folder / "index.html").write_text(PLAYER)
    command = [chromium, *FLAGS, f"--user-data-dir={folder / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Site) as server,
        subprocess.Popen([*command, f"http://127.0.0.1:{server.server_port}/"]) as browser,
    ):
        Thread(target=server.serve_forever).start()
        try:
            return reports.get(timeout=120)
        finally:
            browser.terminate()
            server.shutdown()


def test_a_reel_plays_to_its_end_in_chromium(clip, tmp_path):
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    sources = [clip(Recipe()), clip(Recipe("ts", 100, Fraction(50), size=(320, 180)))]
    segments = [Segment(1, 1.6), Segment(0.5, 1, part=1), Segment(7, 7.4)]
    render_reel(sources, segments, tmp_path / "reel.mp4")

    seen = play_in_chromium(chromium, tmp_path)

    assert "error" not in seen
    assert seen["time"] == pytest.approx(1.5, abs=0.03)
    assert (seen["size"], seen["frames"]) == ([192, 108], 75)
    assert seen["soundBytes"] > 0
    assert seen["colour"] == pytest.approx(PATCH_COLOUR, abs=6)
