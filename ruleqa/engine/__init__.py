"""The rules of Splendor as code. It imports nothing else of the project; docs/positions.md is its guide.

Comments and verdicts cite rulings of the corpus by id, such as B18.
"""
