"""The API's messages and stubs, generated from protos/ by protos/generate.py."""
