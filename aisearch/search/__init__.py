"""The algorithms. They know no concrete problem and no drawing."""
