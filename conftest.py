"""What nbval compares, and settings that every test shares."""

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


def pytest_collectstart(collector):
    # A picture's markup differs between Graphviz builds. Its text/plain outline does not, and is compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "image/svg+xml")
