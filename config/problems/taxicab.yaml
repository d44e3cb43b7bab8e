format: 1
title: Taxicab geometry
aliases: ["3053", 택시 기하학]
time_limit: 1s
memory_limit: 128MiB
check: float
tolerance: 1e-4
statement: statement.md
reference: formula.cpp
validator: validator.cpp
stress: [random.cpp]
groups:
  - {name: samples, points: 0, public: true}
  - {name: small, points: 30}
  - {name: medium, points: 30}
  - {name: large, points: 40}
tests:
  - {name: sample-1, group: samples}
  - {name: sample-2, group: samples}
  - {name: sample-3, group: samples}

  # Most radii are the first at which the mistake in the name shows.
  - {name: square-equals-double, group: small}
  - {name: first-odd-square, group: small}
  - {name: six-significant-digits, group: small}
  - {name: pi-to-5-decimals, group: small}
  - {name: pi-to-6-decimals, group: small}
  - {name: pi-rounded-to-6-decimals, group: small}
  - {name: pi-as-355-over-113, group: small}
  - {name: single-precision, group: small}
  - {name: pi-rounded-to-7-decimals, group: small}
  - {name: round-radius, group: small}
  - {name: three-decimals, group: small, generate: worst.cpp 1 decimals=3 high=100}
  - {name: radius-past-7-bits, group: medium}
  - {name: pi-to-8-decimals, group: medium}
  - {name: square-past-15-bits, group: medium}
  - {name: radius-past-8-bits, group: medium}
  - {name: pi-rounded-to-9-decimals, group: medium}
  - {name: taxicab-area-of-seven-digits, group: medium}
  - {name: largest-three-digit-radius, group: medium}
  - {name: four-digit-radius, group: medium}
  - {name: pi-to-10-decimals, group: large}
  - {name: taxicab-area-of-eight-digits, group: large}
  - {name: pi-rounded-to-10-decimals, group: large}
  - {name: pi-cut-to-11-decimals, group: large}
  - {name: square-past-single-precision, group: large}
  - {name: taxicab-area-of-nine-digits, group: large}

  # The radii that lose most to rounding, where an error in pi is also near its largest.
  - {name: three-decimals-round-down, group: large, generate: worst.cpp 1 decimals=3 low=9800 high=9998 rounds=down}
  - {name: three-decimals-round-up, group: large, generate: worst.cpp 1 decimals=3 low=9800 high=9998 rounds=up}
  - {name: four-decimals-round-down, group: large, generate: worst.cpp 1 decimals=4 low=9800 high=9998 rounds=down}
  - {name: four-decimals-round-up, group: large, generate: worst.cpp 1 decimals=4 low=9800 high=9998 rounds=up}
  - {name: largest-odd-radius, group: large}
  - {name: largest-radius, group: large}
