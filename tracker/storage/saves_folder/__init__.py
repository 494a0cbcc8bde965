"""The folder of saves: their list, their campaigns, and which follows which."""
