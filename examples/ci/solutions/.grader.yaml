# The nearest such file counts, so the one at the top of the checkout does not hide these.
format: 1
