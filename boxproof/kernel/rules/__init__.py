"""How each kind of term is brought to normal form. Each module says why its rules are sound."""

from . import arithmetic, gamma, integrals, limits, moments, powers, probability, sums, transcendental

__all__ = ["arithmetic", "gamma", "integrals", "limits", "moments", "powers", "probability", "sums", "transcendental"]
