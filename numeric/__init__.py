"""Proved results as functions."""
