"""Bringing the plain data of an older save or pack up to the present format.

The data has not been checked yet, and may have been edited by hand. So a step passes over whatever
is not as it expects, and leaves that for the reader to refuse by name.
"""
