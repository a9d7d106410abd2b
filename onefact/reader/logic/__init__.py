"""What the stages hand to each other: forms, readings, findings and problems. It imports no stage."""
