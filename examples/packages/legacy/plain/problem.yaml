name: Is it larger?
