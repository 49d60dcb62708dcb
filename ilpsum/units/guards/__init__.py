"""What must stay."""
