"""The API on Ray Serve. Ray reads its settings on import, so this file imports nothing."""
