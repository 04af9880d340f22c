"""涼夏のモグラたたき (Suzuka's Whack-a-Mole), version 1.0, published at minarinbg.com."""
