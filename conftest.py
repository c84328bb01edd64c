"""What nbval compares."""


def pytest_collectstart(collector):
    # A picture's markup differs between Graphviz builds. Its text/plain outline does not, and is compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "image/svg+xml")
