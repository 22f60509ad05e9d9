"""`ruleqa serve`: a JSON API over the referee, and one page that shows its results."""
