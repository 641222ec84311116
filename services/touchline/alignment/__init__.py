"""Finding where a finished reel's shots came from."""
