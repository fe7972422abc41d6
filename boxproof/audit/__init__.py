"""Two revisions, and what changed in meaning between them."""

from .changes import HARMLESS, Change
from .scope import audit

__all__ = ["HARMLESS", "Change", "audit"]
