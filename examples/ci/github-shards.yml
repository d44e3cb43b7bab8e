# For a large repository: four jobs share the work, and each week they check everything. Runs on
# main also leave a build in the cache, which every pull request can then use.
name: Solutions

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "0 3 * * 1"

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/grader@main
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          junit: junit.xml
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: junit-${{ matrix.shard }}
          path: junit.xml
