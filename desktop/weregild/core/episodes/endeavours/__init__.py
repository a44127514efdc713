"""Episodes that ask for so many successes in so many attempts: a long task, or a council."""
