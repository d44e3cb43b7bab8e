# shellcheck shell=bash disable=SC2034
# What run_autograder grades, and how. Paths start at the top of the autograder's zip.

# A bundled problem, or a folder of tests or a package in the zip. Put commas between several.
problem=castle
# What the assignment's autograder points are in Gradescope.
points=100
# More flags for `grader grade`, such as (--time-limit 1 --all-or-nothing --show-hidden).
flags=()
# Grading stops after this long. Keep it under Gradescope's timeout, by default 10 minutes.
seconds=570
# With `auto`, nothing is graded on a host that cannot confine programs. With `none`, a student's
# program can read the hidden tests, use the network and write its own score.
isolation=auto
