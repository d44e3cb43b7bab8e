format: 1
title: Tetromino
aliases: ["14500", 테트로미노]
time_limit: 2s
memory_limit: 512MiB
check: exact
statement: statement.md
reference: shape_table.cpp
validator: validator.cpp
stress: [random.cpp]
groups:
  - {name: samples, points: 0, public: true}
  - {name: small, points: 40}
  - {name: medium, points: 20}
  - {name: large, points: 40}
tests:
  - {name: sample-1, group: samples}
  - {name: sample-2, group: samples}
  - {name: sample-3, group: samples}

  # Each shape alone on the smallest board. A name gives the letter and its clockwise turn.
  - {name: i-0-top-left, group: small, generate: worst.cpp 1 rows=4 columns=4 shape=I at=top-left}
  - {name: i-90-top-left, group: small, generate: worst.cpp 2 rows=4 columns=4 shape=I degrees=90 at=top-left}
  - {name: o-top-left, group: small, generate: worst.cpp 3 rows=4 columns=4 shape=O at=top-left}
  - {name: t-0-top-left, group: small, generate: worst.cpp 4 rows=4 columns=4 shape=T at=top-left}
  - {name: t-90-top-left, group: small, generate: worst.cpp 5 rows=4 columns=4 shape=T degrees=90 at=top-left}
  - {name: t-180-top-left, group: small, generate: worst.cpp 6 rows=4 columns=4 shape=T degrees=180 at=top-left}
  - {name: t-270-top-left, group: small, generate: worst.cpp 7 rows=4 columns=4 shape=T degrees=270 at=top-left}
  - {name: s-0-top-left, group: small, generate: worst.cpp 8 rows=4 columns=4 shape=S at=top-left}
  - {name: s-90-top-left, group: small, generate: worst.cpp 9 rows=4 columns=4 shape=S degrees=90 at=top-left}
  - {name: z-0-top-left, group: small, generate: worst.cpp 10 rows=4 columns=4 shape=Z at=top-left}
  - {name: z-90-top-left, group: small, generate: worst.cpp 11 rows=4 columns=4 shape=Z degrees=90 at=top-left}
  - {name: l-0-top-left, group: small, generate: worst.cpp 12 rows=4 columns=4 shape=L at=top-left}
  - {name: l-90-top-left, group: small, generate: worst.cpp 13 rows=4 columns=4 shape=L degrees=90 at=top-left}
  - {name: l-180-top-left, group: small, generate: worst.cpp 14 rows=4 columns=4 shape=L degrees=180 at=top-left}
  - {name: l-270-top-left, group: small, generate: worst.cpp 15 rows=4 columns=4 shape=L degrees=270 at=top-left}
  - {name: j-0-top-left, group: small, generate: worst.cpp 16 rows=4 columns=4 shape=J at=top-left}
  - {name: j-90-top-left, group: small, generate: worst.cpp 17 rows=4 columns=4 shape=J degrees=90 at=top-left}
  - {name: j-180-top-left, group: small, generate: worst.cpp 18 rows=4 columns=4 shape=J degrees=180 at=top-left}
  - {name: j-270-top-left, group: small, generate: worst.cpp 19 rows=4 columns=4 shape=J degrees=270 at=top-left}

  # Extreme values, and boards that reward a greedy search or a shape that is no tetromino.
  - {name: all-ones, group: small}
  - {name: all-thousands, group: small}
  - {name: best-in-the-last-corner, group: small}
  - {name: cells-meet-at-points, group: small}
  - {name: plus-is-five-cells, group: small}
  - {name: rows-do-not-wrap, group: small}
  - {name: columns-do-not-wrap, group: small}
  - {name: ones-bridge-two-peaks-across, group: small}
  - {name: ones-bridge-two-peaks-down, group: small}
  - {name: lowest-cells-bridge-a-row, group: small}
  - {name: lowest-cells-bridge-a-column, group: small}
  - {name: one-in-the-middle-of-a-t, group: small}
  - {name: small-ends-large-middle, group: small}
  - {name: best-avoids-the-maximum, group: small}
  - {name: best-follows-3999, group: small}
  - {name: cell-counted-twice, group: small}

  # Each shape among near-ties, where only the longer side of the board reaches.
  - {name: i-0-top-right-wide, group: small, generate: worst.cpp 20 rows=5 columns=10 shape=I at=top-right low=10 high=99 rivals=200}
  - {name: i-90-top-right-wide, group: small, generate: worst.cpp 21 rows=6 columns=11 shape=I degrees=90 at=top-right low=10 high=99 rivals=200}
  - {name: o-top-right-wide, group: small, generate: worst.cpp 22 rows=5 columns=12 shape=O at=top-right low=10 high=99 rivals=200}
  - {name: t-0-top-right-wide, group: small, generate: worst.cpp 23 rows=6 columns=10 shape=T at=top-right low=10 high=99 rivals=200}
  - {name: t-90-top-right-wide, group: small, generate: worst.cpp 24 rows=5 columns=11 shape=T degrees=90 at=top-right low=10 high=99 rivals=200}
  - {name: t-180-top-right-wide, group: small, generate: worst.cpp 25 rows=6 columns=12 shape=T degrees=180 at=top-right low=10 high=99 rivals=200}
  - {name: t-270-top-right-wide, group: small, generate: worst.cpp 26 rows=5 columns=10 shape=T degrees=270 at=top-right low=10 high=99 rivals=200}
  - {name: s-0-top-right-wide, group: small, generate: worst.cpp 27 rows=6 columns=11 shape=S at=top-right low=10 high=99 rivals=200}
  - {name: s-90-top-right-wide, group: small, generate: worst.cpp 28 rows=5 columns=12 shape=S degrees=90 at=top-right low=10 high=99 rivals=200}
  - {name: z-0-top-right-wide, group: small, generate: worst.cpp 29 rows=6 columns=10 shape=Z at=top-right low=10 high=99 rivals=200}
  - {name: z-90-top-right-wide, group: small, generate: worst.cpp 30 rows=5 columns=11 shape=Z degrees=90 at=top-right low=10 high=99 rivals=200}
  - {name: l-0-top-right-wide, group: small, generate: worst.cpp 31 rows=6 columns=12 shape=L at=top-right low=10 high=99 rivals=200}
  - {name: l-90-top-right-wide, group: small, generate: worst.cpp 32 rows=5 columns=10 shape=L degrees=90 at=top-right low=10 high=99 rivals=200}
  - {name: l-180-top-right-wide, group: small, generate: worst.cpp 33 rows=6 columns=11 shape=L degrees=180 at=top-right low=10 high=99 rivals=200}
  - {name: l-270-top-right-wide, group: small, generate: worst.cpp 34 rows=5 columns=12 shape=L degrees=270 at=top-right low=10 high=99 rivals=200}
  - {name: j-0-top-right-wide, group: small, generate: worst.cpp 35 rows=6 columns=10 shape=J at=top-right low=10 high=99 rivals=200}
  - {name: j-90-top-right-wide, group: small, generate: worst.cpp 36 rows=5 columns=11 shape=J degrees=90 at=top-right low=10 high=99 rivals=200}
  - {name: j-180-top-right-wide, group: small, generate: worst.cpp 37 rows=6 columns=12 shape=J degrees=180 at=top-right low=10 high=99 rivals=200}
  - {name: j-270-top-right-wide, group: small, generate: worst.cpp 38 rows=5 columns=10 shape=J degrees=270 at=top-right low=10 high=99 rivals=200}
  - {name: i-0-bottom-left-tall, group: small, generate: worst.cpp 39 rows=10 columns=5 shape=I at=bottom-left high=1000 rivals=200}
  - {name: i-90-bottom-left-tall, group: small, generate: worst.cpp 40 rows=11 columns=6 shape=I degrees=90 at=bottom-left high=1000 rivals=200}
  - {name: o-bottom-left-tall, group: small, generate: worst.cpp 41 rows=12 columns=5 shape=O at=bottom-left high=1000 rivals=200}
  - {name: t-0-bottom-left-tall, group: small, generate: worst.cpp 42 rows=10 columns=6 shape=T at=bottom-left high=1000 rivals=200}
  - {name: t-90-bottom-left-tall, group: small, generate: worst.cpp 43 rows=11 columns=5 shape=T degrees=90 at=bottom-left high=1000 rivals=200}
  - {name: t-180-bottom-left-tall, group: small, generate: worst.cpp 44 rows=12 columns=6 shape=T degrees=180 at=bottom-left high=1000 rivals=200}
  - {name: t-270-bottom-left-tall, group: small, generate: worst.cpp 45 rows=10 columns=5 shape=T degrees=270 at=bottom-left high=1000 rivals=200}
  - {name: s-0-bottom-left-tall, group: small, generate: worst.cpp 46 rows=11 columns=6 shape=S at=bottom-left high=1000 rivals=200}
  - {name: s-90-bottom-left-tall, group: small, generate: worst.cpp 47 rows=12 columns=5 shape=S degrees=90 at=bottom-left high=1000 rivals=200}
  - {name: z-0-bottom-left-tall, group: small, generate: worst.cpp 48 rows=10 columns=6 shape=Z at=bottom-left high=1000 rivals=200}
  - {name: z-90-bottom-left-tall, group: small, generate: worst.cpp 49 rows=11 columns=5 shape=Z degrees=90 at=bottom-left high=1000 rivals=200}
  - {name: l-0-bottom-left-tall, group: small, generate: worst.cpp 50 rows=12 columns=6 shape=L at=bottom-left high=1000 rivals=200}
  - {name: l-90-bottom-left-tall, group: small, generate: worst.cpp 51 rows=10 columns=5 shape=L degrees=90 at=bottom-left high=1000 rivals=200}
  - {name: l-180-bottom-left-tall, group: small, generate: worst.cpp 52 rows=11 columns=6 shape=L degrees=180 at=bottom-left high=1000 rivals=200}
  - {name: l-270-bottom-left-tall, group: small, generate: worst.cpp 53 rows=12 columns=5 shape=L degrees=270 at=bottom-left high=1000 rivals=200}
  - {name: j-0-bottom-left-tall, group: small, generate: worst.cpp 54 rows=10 columns=6 shape=J at=bottom-left high=1000 rivals=200}
  - {name: j-90-bottom-left-tall, group: small, generate: worst.cpp 55 rows=11 columns=5 shape=J degrees=90 at=bottom-left high=1000 rivals=200}
  - {name: j-180-bottom-left-tall, group: small, generate: worst.cpp 56 rows=12 columns=6 shape=J degrees=180 at=bottom-left high=1000 rivals=200}
  - {name: j-270-bottom-left-tall, group: small, generate: worst.cpp 57 rows=10 columns=5 shape=J degrees=270 at=bottom-left high=1000 rivals=200}

  # Each shape away from every edge, after thousands of near-ties.
  - {name: i-0-inside, group: medium, generate: worst.cpp 58 rows=140 columns=61 shape=I at=inside low=990 high=1000 floor=980 rivals=10000}
  - {name: i-90-inside, group: medium, generate: worst.cpp 59 rows=62 columns=139 shape=I degrees=90 at=inside low=100 high=700 rivals=10000}
  - {name: o-inside, group: medium, generate: worst.cpp 60 rows=138 columns=63 shape=O at=inside low=1000 floor=998 rivals=10000}
  - {name: t-0-inside, group: medium, generate: worst.cpp 61 rows=64 columns=137 shape=T at=inside low=990 high=1000 floor=980 rivals=10000}
  - {name: t-90-inside, group: medium, generate: worst.cpp 62 rows=136 columns=65 shape=T degrees=90 at=inside low=100 high=700 rivals=10000}
  - {name: t-180-inside, group: medium, generate: worst.cpp 63 rows=66 columns=135 shape=T degrees=180 at=inside low=1000 floor=998 rivals=10000}
  - {name: t-270-inside, group: medium, generate: worst.cpp 64 rows=134 columns=67 shape=T degrees=270 at=inside low=990 high=1000 floor=980 rivals=10000}
  - {name: s-0-inside, group: medium, generate: worst.cpp 65 rows=68 columns=133 shape=S at=inside low=100 high=700 rivals=10000}
  - {name: s-90-inside, group: medium, generate: worst.cpp 66 rows=132 columns=69 shape=S degrees=90 at=inside low=1000 floor=998 rivals=10000}
  - {name: z-0-inside, group: medium, generate: worst.cpp 67 rows=70 columns=131 shape=Z at=inside low=990 high=1000 floor=980 rivals=10000}
  - {name: z-90-inside, group: medium, generate: worst.cpp 68 rows=130 columns=71 shape=Z degrees=90 at=inside low=100 high=700 rivals=10000}
  - {name: l-0-inside, group: medium, generate: worst.cpp 69 rows=72 columns=129 shape=L at=inside low=1000 floor=998 rivals=10000}
  - {name: l-90-inside, group: medium, generate: worst.cpp 70 rows=128 columns=73 shape=L degrees=90 at=inside low=990 high=1000 floor=980 rivals=10000}
  - {name: l-180-inside, group: medium, generate: worst.cpp 71 rows=74 columns=127 shape=L degrees=180 at=inside low=100 high=700 rivals=10000}
  - {name: l-270-inside, group: medium, generate: worst.cpp 72 rows=126 columns=75 shape=L degrees=270 at=inside low=1000 floor=998 rivals=10000}
  - {name: j-0-inside, group: medium, generate: worst.cpp 73 rows=76 columns=125 shape=J at=inside low=990 high=1000 floor=980 rivals=10000}
  - {name: j-90-inside, group: medium, generate: worst.cpp 74 rows=124 columns=77 shape=J degrees=90 at=inside low=100 high=700 rivals=10000}
  - {name: j-180-inside, group: medium, generate: worst.cpp 75 rows=78 columns=123 shape=J degrees=180 at=inside low=1000 floor=998 rivals=10000}
  - {name: j-270-inside, group: medium, generate: worst.cpp 76 rows=122 columns=79 shape=J degrees=270 at=inside low=990 high=1000 floor=980 rivals=10000}

  # Every four cells within a 4x4 box that are no tetromino.
  - {name: every-impostor-4x4, group: medium, generate: worst.cpp 77 kind=impostors rows=160 columns=160 box=4}

  # One side at each limit.
  - {name: flattest-right-end, group: large, generate: worst.cpp 78 rows=4 columns=500 shape=I degrees=90 at=top-right low=1000 floor=999 rivals=5000}
  - {name: flattest-left-end, group: large, generate: worst.cpp 79 rows=4 columns=500 shape=T at=bottom-left low=100 high=900 rivals=2000}
  - {name: thinnest-bottom-end, group: large, generate: worst.cpp 80 rows=500 columns=4 shape=I at=bottom-left low=1000 floor=999 rivals=5000}
  - {name: thinnest-top-end, group: large, generate: worst.cpp 81 rows=500 columns=4 shape=T degrees=90 at=top-right low=100 high=900 rivals=2000}
  - {name: wide-last-corner, group: large, generate: worst.cpp 82 rows=130 columns=499 shape=S at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: tall-last-corner, group: large, generate: worst.cpp 83 rows=499 columns=130 shape=J degrees=90 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}

  # Decoys: every non-tetromino within a 5x5 box, and every shape cut in two by an edge.
  - {name: every-impostor-5x5, group: large, generate: worst.cpp 84 kind=impostors rows=420 columns=420 box=5}
  - {name: every-wrapped-shape, group: large, generate: worst.cpp 85 kind=wrapped}

  # Each shape in the last corner of the largest board. Single digits keep the files small.
  - {name: i-0-bottom-right-largest, group: large, generate: worst.cpp 86 shape=I at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: i-90-bottom-right-largest, group: large, generate: worst.cpp 87 shape=I degrees=90 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: o-bottom-right-largest, group: large, generate: worst.cpp 88 shape=O at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: t-0-bottom-right-largest, group: large, generate: worst.cpp 89 shape=T at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: t-90-bottom-right-largest, group: large, generate: worst.cpp 90 shape=T degrees=90 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: t-180-bottom-right-largest, group: large, generate: worst.cpp 91 shape=T degrees=180 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: t-270-bottom-right-largest, group: large, generate: worst.cpp 92 shape=T degrees=270 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: s-0-bottom-right-largest, group: large, generate: worst.cpp 93 shape=S at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: s-90-bottom-right-largest, group: large, generate: worst.cpp 94 shape=S degrees=90 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: z-0-bottom-right-largest, group: large, generate: worst.cpp 95 shape=Z at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: z-90-bottom-right-largest, group: large, generate: worst.cpp 96 shape=Z degrees=90 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: l-0-bottom-right-largest, group: large, generate: worst.cpp 97 shape=L at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: l-90-bottom-right-largest, group: large, generate: worst.cpp 98 shape=L degrees=90 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: l-180-bottom-right-largest, group: large, generate: worst.cpp 99 shape=L degrees=180 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: l-270-bottom-right-largest, group: large, generate: worst.cpp 100 shape=L degrees=270 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: j-0-bottom-right-largest, group: large, generate: worst.cpp 101 shape=J at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: j-90-bottom-right-largest, group: large, generate: worst.cpp 102 shape=J degrees=90 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: j-180-bottom-right-largest, group: large, generate: worst.cpp 103 shape=J degrees=180 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: j-270-bottom-right-largest, group: large, generate: worst.cpp 104 shape=J degrees=270 at=bottom-right low=6 high=9 rivals=5000 ceiling=9}

  # The other corners of the largest board, and the longest files.
  - {name: largest-top-left, group: large, generate: worst.cpp 105 shape=O at=top-left low=6 high=9 rivals=5000 ceiling=9}
  - {name: largest-top-right, group: large, generate: worst.cpp 106 shape=L degrees=180 at=top-right low=6 high=9 rivals=5000 ceiling=9}
  - {name: largest-bottom-left, group: large, generate: worst.cpp 107 shape=L at=bottom-left low=6 high=9 rivals=5000 ceiling=9}
  - {name: largest-uniform, group: large, generate: worst.cpp 108 kind=uniform}
  - {name: largest-ends-in-4000, group: large, generate: worst.cpp 109 shape=Z at=bottom-right low=1000 floor=999 rivals=250000}

  # Against pruning.
  - {name: largest-all-tied, group: large, generate: worst.cpp 110 kind=uniform low=1000}
  - {name: largest-rising, group: large, generate: worst.cpp 111 kind=rising}
  - {name: largest-late-spike, group: large, generate: worst.cpp 112 kind=late-spike}
