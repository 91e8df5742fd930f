"""Faults under load, and the check that none of them loses or doubles a run. The tests run a short version."""
