"""What every log of spans or model calls has in common."""
