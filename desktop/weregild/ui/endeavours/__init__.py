"""Long tasks, Skill endeavours and councils, on the board and on Prepare."""
