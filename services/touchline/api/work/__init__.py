"""The heavy steps. They run in the caller's process, or each in a deployment."""
