"""Long work as operations: accepted, stored, run and recovered by one owner."""
