"""From a file of predictions to a report: `boxproof evaluate`."""
