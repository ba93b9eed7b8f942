"""The Heart's three chambers: designed bones, and what a flower grows on them."""
