format: 1
title: Castle
aliases: ["2234", 성곽]
time_limit: 2s
memory_limit: 128MiB
check: exact
statement: statement.md
reference: flood_fill.cpp
validator: validator.cpp
stress: [random.cpp]
groups:
  - {name: samples, points: 0, public: true}
  - {name: small, points: 30}
  - {name: medium, points: 30}
  - {name: large, points: 40}
tests:
  - {name: sample-1, group: samples}

  # One mistake each, on as few cells as show it.
  - {name: smallest-row, group: small}
  - {name: smallest-column, group: small}
  - {name: width-comes-first, group: small}
  - {name: rooms-are-rows, group: small}
  - {name: rooms-are-columns, group: small}
  - {name: four-single-cells, group: small}
  - {name: several-neighbours, group: small}
  - {name: wall-inside-a-room, group: small}
  - {name: largest-rooms-apart, group: small}
  - {name: largest-rooms-apart-column, group: small}
  - {name: largest-room-last, group: small}
  - {name: closet-first, group: small}
  - {name: closet-in-the-middle, group: small}
  - {name: cell-with-no-walls, group: small}
  - {name: best-pair-omits-the-largest, group: small}
  - {name: best-pair-first, group: small}
  - {name: best-neighbour-in-the-middle, group: small}
  - {name: rooms-meet-at-a-point, group: small}
  - {name: rooms-meet-at-the-other-point, group: small}
  - {name: rows-do-not-wrap, group: small}
  - {name: columns-do-not-wrap, group: small}
  - {name: later-room-to-the-west, group: small}
  - {name: later-room-to-the-north, group: small}
  - {name: one-cell-touches-four-rooms, group: small}
  - {name: room-doubles-back, group: small}

  # The only best wall, in each direction and corner. All other rooms are smaller.
  - {name: east-wall-north-west-wide, group: small, generate: worst.cpp 1 kind=best-wall width=6 height=4 side=east row=1 column=1 first=3 second=2}
  - {name: east-wall-north-east-wide, group: small, generate: worst.cpp 2 kind=best-wall width=6 height=4 side=east row=1 column=5 first=2 second=3}
  - {name: east-wall-south-west-wide, group: small, generate: worst.cpp 3 kind=best-wall width=6 height=4 side=east row=4 column=1 first=3 second=2}
  - {name: east-wall-south-east-wide, group: small, generate: worst.cpp 4 kind=best-wall width=6 height=4 side=east row=4 column=5 first=2 second=3}
  - {name: south-wall-north-west-wide, group: small, generate: worst.cpp 5 kind=best-wall width=6 height=4 side=south row=1 column=1 first=3 second=2}
  - {name: south-wall-north-east-wide, group: small, generate: worst.cpp 6 kind=best-wall width=6 height=4 side=south row=1 column=6 first=2 second=3}
  - {name: south-wall-south-west-wide, group: small, generate: worst.cpp 7 kind=best-wall width=6 height=4 side=south row=3 column=1 first=3 second=2}
  - {name: south-wall-south-east-wide, group: small, generate: worst.cpp 8 kind=best-wall width=6 height=4 side=south row=3 column=6 first=2 second=3}
  - {name: east-wall-north-west-tall, group: small, generate: worst.cpp 9 kind=best-wall width=4 height=6 side=east row=1 column=1 first=3 second=4 filler=2}
  - {name: east-wall-north-east-tall, group: small, generate: worst.cpp 10 kind=best-wall width=4 height=6 side=east row=1 column=3 first=4 second=3 filler=2}
  - {name: east-wall-south-west-tall, group: small, generate: worst.cpp 11 kind=best-wall width=4 height=6 side=east row=6 column=1 first=3 second=4 filler=2}
  - {name: east-wall-south-east-tall, group: small, generate: worst.cpp 12 kind=best-wall width=4 height=6 side=east row=6 column=3 first=4 second=3 filler=2}
  - {name: south-wall-north-west-tall, group: small, generate: worst.cpp 13 kind=best-wall width=4 height=6 side=south row=1 column=1 first=3 second=4 filler=2}
  - {name: south-wall-north-east-tall, group: small, generate: worst.cpp 14 kind=best-wall width=4 height=6 side=south row=1 column=4 first=4 second=3 filler=2}
  - {name: south-wall-south-west-tall, group: small, generate: worst.cpp 15 kind=best-wall width=4 height=6 side=south row=5 column=1 first=3 second=4 filler=2}
  - {name: south-wall-south-east-tall, group: small, generate: worst.cpp 16 kind=best-wall width=4 height=6 side=south row=5 column=4 first=4 second=3 filler=2}

  # Rooms of all shapes, with walls inside them.
  - {name: mazes-2-rooms, group: small, generate: worst.cpp 17 kind=rooms width=5 height=5 count=2 open=20}
  - {name: mazes-4-rooms, group: small, generate: worst.cpp 18 kind=rooms width=7 height=5 count=4 open=20}
  - {name: mazes-7-rooms, group: small, generate: worst.cpp 19 kind=rooms width=5 height=8 count=7 open=20}
  - {name: mazes-20-rooms, group: small, generate: worst.cpp 20 kind=rooms width=8 height=8 count=20 open=20}

  # One or two rows or columns.
  - {name: row-of-single-cells, group: medium, generate: worst.cpp 21 kind=rooms height=1}
  - {name: column-of-single-cells, group: medium, generate: worst.cpp 22 kind=rooms width=1}
  - {name: row-best-wall-first, group: medium, generate: worst.cpp 23 kind=closet height=1 column=1}
  - {name: row-best-wall-last, group: medium, generate: worst.cpp 24 kind=closet height=1}
  - {name: column-best-wall-first, group: medium, generate: worst.cpp 25 kind=closet width=1 row=1}
  - {name: column-best-wall-last, group: medium, generate: worst.cpp 26 kind=closet width=1}
  - {name: row-of-uneven-rooms, group: medium, generate: worst.cpp 27 kind=rooms height=1 count=14}
  - {name: column-of-uneven-rooms, group: medium, generate: worst.cpp 28 kind=rooms width=1 count=14}
  - {name: two-rows, group: medium, generate: worst.cpp 29 kind=best-wall height=2 side=east row=2 column=45 first=6 second=5 filler=4}
  - {name: two-columns, group: medium, generate: worst.cpp 30 kind=best-wall width=2 side=south row=45 column=2 first=5 second=6 filler=4}

  # Just past likely sizes of a table of rooms, with the best pair among the last rooms.
  - {name: 51-rooms-best-last, group: medium, generate: worst.cpp 31 kind=best-wall width=9 height=6 side=east row=6 column=7 first=3 second=2}
  - {name: 65-rooms-best-last, group: medium, generate: worst.cpp 32 kind=best-wall width=17 height=4 side=east row=4 column=15 first=3 second=2}
  - {name: 101-rooms-best-last, group: medium, generate: worst.cpp 33 kind=best-wall width=8 height=13 side=east row=13 column=6 first=3 second=2}
  - {name: 129-rooms-best-last, group: medium, generate: worst.cpp 34 kind=best-wall width=12 height=11 side=east row=11 column=10 first=3 second=2}
  - {name: 257-rooms-best-last, group: medium, generate: worst.cpp 35 kind=best-wall width=13 height=20 side=east row=20 column=11 first=3 second=2}

  # The only best wall away from the corners, among rooms nearly as large.
  - {name: east-wall-north-border, group: medium, generate: worst.cpp 36 kind=best-wall width=19 height=17 side=east row=1 column=9 first=9 second=9 filler=8 open=50}
  - {name: east-wall-west-border, group: medium, generate: worst.cpp 37 kind=best-wall width=19 height=17 side=east row=8 column=1 first=9 second=9 filler=8 open=50}
  - {name: east-wall-east-border, group: medium, generate: worst.cpp 38 kind=best-wall width=19 height=17 side=east row=8 column=18 first=9 second=9 filler=8 open=50}
  - {name: east-wall-south-border, group: medium, generate: worst.cpp 39 kind=best-wall width=19 height=17 side=east row=17 column=9 first=9 second=9 filler=8 open=50}
  - {name: east-wall-inside, group: medium, generate: worst.cpp 40 kind=best-wall width=19 height=17 side=east row=8 column=9 first=9 second=9 filler=8 open=50}
  - {name: south-wall-north-border, group: medium, generate: worst.cpp 41 kind=best-wall width=19 height=17 side=south row=1 column=9 first=9 second=9 filler=8 open=50}
  - {name: south-wall-west-border, group: medium, generate: worst.cpp 42 kind=best-wall width=19 height=17 side=south row=8 column=1 first=9 second=9 filler=8 open=50}
  - {name: south-wall-east-border, group: medium, generate: worst.cpp 43 kind=best-wall width=19 height=17 side=south row=8 column=19 first=9 second=9 filler=8 open=50}
  - {name: south-wall-south-border, group: medium, generate: worst.cpp 44 kind=best-wall width=19 height=17 side=south row=16 column=9 first=9 second=9 filler=8 open=50}
  - {name: south-wall-inside, group: medium, generate: worst.cpp 45 kind=best-wall width=19 height=17 side=south row=8 column=9 first=9 second=9 filler=8 open=50}

  # The only best wall in each corner of the largest castle, among very many rooms.
  - {name: east-wall-north-west-largest, group: large, generate: worst.cpp 46 kind=best-wall side=east row=1 column=1 first=3 second=2}
  - {name: east-wall-north-east-largest, group: large, generate: worst.cpp 47 kind=best-wall side=east row=1 column=49 first=7 second=9 filler=3}
  - {name: east-wall-south-west-largest, group: large, generate: worst.cpp 48 kind=best-wall side=east row=50 column=1 first=12 second=5 filler=2}
  - {name: east-wall-south-east-largest, group: large, generate: worst.cpp 49 kind=best-wall side=east row=50 column=49 first=2 second=3}
  - {name: south-wall-north-west-largest, group: large, generate: worst.cpp 50 kind=best-wall side=south row=1 column=1 first=3 second=2}
  - {name: south-wall-north-east-largest, group: large, generate: worst.cpp 51 kind=best-wall side=south row=1 column=50 first=7 second=9 filler=3}
  - {name: south-wall-south-west-largest, group: large, generate: worst.cpp 52 kind=best-wall side=south row=49 column=1 first=12 second=5 filler=2}
  - {name: south-wall-south-east-largest, group: large, generate: worst.cpp 53 kind=best-wall side=south row=49 column=50 first=2 second=3}
  - {name: two-large-rooms-one-wall, group: large, generate: worst.cpp 54 kind=best-wall side=south row=25 column=25 first=300 second=520 filler=40 open=50}

  # Two large rooms that do not touch, and other figures.
  - {name: sides-do-not-wrap, group: large, generate: worst.cpp 55 kind=figure figure=sides}
  - {name: ends-do-not-wrap, group: large, generate: worst.cpp 56 kind=figure figure=ends}
  - {name: quarters-meet-at-a-point, group: large, generate: worst.cpp 57 kind=figure figure=diagonal}
  - {name: quarters-meet-at-the-other-point, group: large, generate: worst.cpp 58 kind=figure figure=antidiagonal}
  - {name: equal-halves, group: large, generate: worst.cpp 59 kind=figure figure=halves}
  - {name: nested-rings, group: large, generate: worst.cpp 60 kind=figure figure=rings}
  - {name: best-pair-after-144-larger-rooms, group: large, generate: worst.cpp 61 kind=figure figure=islands}
  - {name: room-with-most-neighbours, group: large, generate: worst.cpp 62 kind=figure figure=comb}
  - {name: best-neighbour-comes-last, group: large, generate: worst.cpp 63 kind=figure figure=combs}
  - {name: equal-mazes, group: large, generate: worst.cpp 64 kind=figure figure=halves open=0}

  # The largest rooms: deep recursion, long queues, and cells queued more than once.
  - {name: hall-closet-last, group: large, generate: worst.cpp 65 kind=closet}
  - {name: hall-closet-first, group: large, generate: worst.cpp 66 kind=closet row=1 column=1}
  - {name: hall-closet-inside, group: large, generate: worst.cpp 67 kind=closet row=25 column=26}
  - {name: maze-of-2499-cells, group: large, generate: worst.cpp 68 kind=closet row=1 open=0}
  - {name: snake-by-rows, group: large, generate: worst.cpp 69 kind=corridor path=rows}
  - {name: snake-by-columns, group: large, generate: worst.cpp 70 kind=corridor path=columns}
  - {name: spiral, group: large, generate: worst.cpp 71 kind=corridor path=spiral}
  - {name: widest-queue, group: large, generate: worst.cpp 72 kind=corridor path=h-tree}

  # More and more rooms of uneven area, up to one a cell.
  - {name: narrower-by-one, group: large, generate: worst.cpp 73 kind=small-rooms width=49 largest=60 open=50}
  - {name: shorter-by-one, group: large, generate: worst.cpp 74 kind=small-rooms height=49 largest=17 open=0}
  - {name: uneven-3-rooms, group: large, generate: worst.cpp 75 kind=rooms count=3 open=50}
  - {name: uneven-51-rooms, group: large, generate: worst.cpp 76 kind=rooms count=51 open=50}
  - {name: uneven-101-rooms, group: large, generate: worst.cpp 77 kind=rooms count=101 open=50}
  - {name: uneven-129-rooms, group: large, generate: worst.cpp 78 kind=rooms count=129 open=50}
  - {name: uneven-257-rooms, group: large, generate: worst.cpp 79 kind=rooms count=257 open=50}
  - {name: uneven-350-rooms, group: large, generate: worst.cpp 80 kind=rooms count=350 open=50}
  - {name: uneven-513-rooms, group: large, generate: worst.cpp 81 kind=rooms count=513 open=50}
  - {name: uneven-1001-rooms, group: large, generate: worst.cpp 82 kind=rooms count=1001 open=50}
  - {name: uneven-1025-rooms, group: large, generate: worst.cpp 83 kind=rooms count=1025 open=50}
  - {name: uneven-2001-rooms, group: large, generate: worst.cpp 84 kind=rooms count=2001 open=50}
  - {name: uneven-2049-rooms, group: large, generate: worst.cpp 85 kind=rooms count=2049 open=50}
  - {name: uneven-2400-rooms, group: large, generate: worst.cpp 86 kind=rooms count=2400 open=50}
  - {name: near-ties-everywhere, group: large, generate: worst.cpp 87 kind=small-rooms largest=5}
  - {name: 2499-rooms-largest-first, group: large, generate: worst.cpp 88 kind=domino at=first}
  - {name: 2499-rooms-largest-last, group: large, generate: worst.cpp 89 kind=domino at=last}
  - {name: 2500-rooms, group: large, generate: worst.cpp 90 kind=rooms}
