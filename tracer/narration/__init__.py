"""The teaching: records and verdicts become Documents."""
