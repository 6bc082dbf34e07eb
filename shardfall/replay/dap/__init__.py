"""The Debug Adapter Protocol over a run file, forwards and backwards."""
