name: grader
description: Judges the solutions in a repository, each confined and under its problem's limits.

inputs:
  path:
    description: The folder to check.
    default: .
  since:
    description: >-
      Check what changed since this revision. `auto` takes the base of the pull request or of the
      push, and `all` checks every solution.
    default: auto
  shard:
    description: I/N, to check the Ith of N equal parts.
    default: ""
  stress:
    description: Seconds of stress testing for each accepted solution.
    default: ""
  fail-on-unchecked:
    description: Fail if a changed source has no tests.
    default: "false"
  trust-config:
    description: Use the repository's own language commands and readable paths.
    default: "false"
  junit:
    description: A file to write JUnit XML to.
    default: ""
  collection:
    description: >-
      A collection of problems, as a git URL or GitHub's OWNER/NAME, then @ and the whole id of a
      commit.
    default: ""

runs:
  using: composite
  steps:
    - name: Name the caches
      id: names
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_COLLECTION: ${{ inputs.collection }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" names'

    - name: Restore the build
      id: build
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/grader-build
        key: ${{ steps.names.outputs.build }}

    - name: Build the grader
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" build'

    # Saved in steps of their own, since actions/cache saves nothing after a wrong answer.
    - name: Save the build
      if: steps.build.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/grader-build
        key: ${{ steps.names.outputs.build }}

    - name: Restore the collection
      id: collection
      if: inputs.collection != ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/grader-collection
        key: ${{ steps.names.outputs.collection }}

    - name: Fetch the collection
      if: inputs.collection != '' && steps.collection.outputs.cache-hit != 'true'
      shell: bash
      env:
        INPUT_COLLECTION: ${{ inputs.collection }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" collection'

    - name: Save the collection
      if: inputs.collection != '' && steps.collection.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/grader-collection
        key: ${{ steps.names.outputs.collection }}

    - name: Restore compiled programs and tests
      id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/grader-cache
        key: ${{ steps.names.outputs.cache }}${{ github.sha }}
        restore-keys: ${{ steps.names.outputs.cache }}

    - name: Check the solutions
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_STRESS: ${{ inputs.stress }}
        INPUT_FAIL_ON_UNCHECKED: ${{ inputs.fail-on-unchecked }}
        INPUT_TRUST_CONFIG: ${{ inputs.trust-config }}
        INPUT_JUNIT: ${{ inputs.junit }}
        INPUT_COLLECTION: ${{ inputs.collection }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        EVENT_BEFORE: ${{ github.event.before }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" check'

    - name: Save compiled programs and tests
      if: ${{ !cancelled() && steps.cache.outcome == 'success' && steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/grader-cache
        key: ${{ steps.names.outputs.cache }}${{ github.sha }}
