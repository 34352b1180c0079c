"""What is left when no named technique applies: what-ifs, then cases."""
