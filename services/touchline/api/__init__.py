"""Each RPC as plain Python: a request message in, a response message out."""
