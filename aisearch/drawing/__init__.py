"""Pictures: laid out in Python, and rendered by Graphviz."""
