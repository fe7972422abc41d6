"""The metrics laboratory: one interactive page, built from the proved results."""
