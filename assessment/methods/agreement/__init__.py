"""How far people agree, how often each errs, and how much each one more would find."""
