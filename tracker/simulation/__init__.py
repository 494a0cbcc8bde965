"""Who wins: the fight as it stands, played out many times by the real rules."""
