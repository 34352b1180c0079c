"""What a person reads: walkthroughs, pictures, hints, grades and lessons."""
