"""From the caller's own files to a result. The same requests serve in process and on a server.

Whatever can be refused without reading a video is refused first.
"""

from touchline.api.commands.clips import ClipCommands
from touchline.api.commands.reels import ReelCommands


class Commands(ClipCommands, ReelCommands):
    pass
