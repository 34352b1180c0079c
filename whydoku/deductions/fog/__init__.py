"""What holds however a partly lit cage or arrow goes on through the dark."""
