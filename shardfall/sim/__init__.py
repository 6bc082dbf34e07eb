"""The balance laboratory: many battles or runs, on any number of processes."""
