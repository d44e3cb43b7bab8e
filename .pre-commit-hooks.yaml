- id: grader
  name: judge the changed solutions
  entry: scripts/run ci --since HEAD
  language: script
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
  pass_filenames: false
  # Deleting a test or a header passes no file to a hook.
  always_run: true
- id: grader-all
  name: judge every solution
  entry: scripts/run ci
  language: script
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
  pass_filenames: false
  always_run: true
