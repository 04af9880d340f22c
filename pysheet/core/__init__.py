"""What every game and every host has in common."""
