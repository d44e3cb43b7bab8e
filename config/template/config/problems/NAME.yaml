# yaml-language-server: $schema=../problem.schema.json
format: 1
title: Best run
time_limit: 1s
memory_limit: 256MiB

# In reference/NAME/. Every other source there must be accepted, and those in wrong/ must not.
statement: statement.md
reference: solution.cpp

# In generators/NAME/.
validator: validator.cpp
stress: [random.cpp]

groups:
  - {name: samples, points: 0, public: true}
  - {name: small, points: 40}
  - {name: large, points: 60, depends: [small]}

# A test is testdata/NAME/TEST.in, or else what a generator prints for a seed and options.
tests:
  - {name: sample-1, group: samples}
  - {name: single, group: small, generate: random.cpp 1 n=1 low=1}
  - {name: single-negative, group: small, generate: random.cpp 2 n=1 high=-1}
  - {name: negative, group: small, generate: random.cpp 3 n=10 high=-1}
  - {name: tiny-values, group: small, generate: random.cpp 4 n=100 low=-2 high=2}
  - {name: ones, group: small, generate: random.cpp 5 n=100 low=1 high=1}
  - {name: zeros, group: small, generate: random.cpp 6 n=100 low=0 high=0}
  - {name: mixed, group: small, generate: random.cpp 7 n=100}
  - {name: largest, group: large, generate: random.cpp 8 n=100000}
  - {name: largest-positive, group: large, generate: random.cpp 9 n=100000 low=1}
  - {name: largest-negative, group: large, generate: random.cpp 10 n=100000 high=-1}
