"""Reading and writing video. The only package that imports PyAV."""
