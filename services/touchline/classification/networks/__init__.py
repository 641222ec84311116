"""The vision transformer that every classifier uses, and what each puts on top of it."""
