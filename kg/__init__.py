"""The model, entity identity, the store and the local server."""
