"""The steps of `problem.prepare`. Each gives up where the author's meaning is in doubt."""
