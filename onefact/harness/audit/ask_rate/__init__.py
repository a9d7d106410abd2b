"""Refuses to call a count of @handles and question marks an ask-rate until it is graded."""
