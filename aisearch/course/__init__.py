"""The chapters as a whole: opening them, running them, and publishing them."""
