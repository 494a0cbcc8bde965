"""The order within a round: initiative, and handing the turn on."""
