"""The leaderboard, as a page of the workshop and as a picture."""
