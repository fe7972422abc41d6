"""Normal forms: polynomials in atoms, and what the hypotheses say about their signs."""
