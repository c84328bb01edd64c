"""Problems to search. Each follows one of the protocols in `aisearch.protocols`."""
