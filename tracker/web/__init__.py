"""The players' page. Nothing here is imported until the GM shares."""
