# Save as .gitlab-ci.yml, and set GRADER_URL and GRADER_REF. Add `parallel: 4` to share the work.
solutions:
  image: debian:12
  variables:
    GRADER_URL: https://example.com/OWNER/grader.git
    GRADER_REF: main
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - apt-get -qq update && apt-get -qq install -y --no-install-recommends ca-certificates git
    # Outside the checkout and the job's cache, where a contribution could put a grader of its own.
    - git clone --quiet --depth 1 --branch "$GRADER_REF" "$GRADER_URL" /opt/grader
  script:
    - >-
      /opt/grader/scripts/run ci --junit junit.xml
      --shard "${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}"
      ${CI_MERGE_REQUEST_DIFF_BASE_SHA:+--since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"}
  artifacts:
    when: always
    reports:
      junit: junit.xml
