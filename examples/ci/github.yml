# Save as .github/workflows/solutions.yml. Replace OWNER/grader@main with the grader's repository
# and a tag or a commit of it.
name: Solutions

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/grader@main
