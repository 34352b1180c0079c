"""What techniques share: fillings, fewest premises, bounded caches and words."""
