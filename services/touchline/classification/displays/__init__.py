"""An attribution as people see it: a video, a contact sheet, or the raw arrays."""
