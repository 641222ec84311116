"""The SoccerLens benchmark: where a model looks, against boxes drawn around an event's cues."""
