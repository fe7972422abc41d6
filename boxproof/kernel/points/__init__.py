"""Values at points, exact or enclosed. Counterexamples and witnesses are confirmed here."""
