format: 1
title: Sum
aliases: [addition]
time_limit: 3s
memory_limit: 96MiB
check: tokens
reference: sum.c
validator: validator.c
groups:
  - {name: samples, points: 0, public: true}
  - {name: small, points: 30}
  - {name: large, points: 70, per_test: true, depends: [small]}
tests:
  - {name: sample, group: samples}
  - {name: two, group: small}
  - {name: seven, group: large}
  - {name: generated, group: large, generate: pair.c 40}
