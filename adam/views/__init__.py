"""Views for people: terminal, Markdown and HTML. They show results and work none out."""
