"""The benchmarks: their readers, scorers and reports."""
