"""Topics as Markdown, LaTeX and HTML."""
