- id: boxproof-check
  name: check the mathematics in notes
  entry: boxproof check
  language: python
  files: (?i)\.(md|markdown|tex|ipynb|qmd|rmd)$
  require_serial: true  # it uses every core itself
