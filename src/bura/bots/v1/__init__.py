"""What the frozen versions of the bots need. Nothing here may change how they play."""
