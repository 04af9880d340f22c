"""A compiled engine that plays whole games for the lab. Tests replay them in the plain engine."""
