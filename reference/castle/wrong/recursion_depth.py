# expect: RE
# Fills recursively under Python's default limit of 1,000 calls, though a room can have 2,499
# cells.
width, height = map(int, input().split())
walls = [int(cell) for _ in range(height) for cell in input().split()]
room_of = [None] * len(walls)


def fill(cell, room):
    room_of[cell] = room
    area = 1
    for side, step in enumerate((-1, -width, 1, width)):
        if not walls[cell] >> side & 1 and room_of[cell + step] is None:
            area += fill(cell + step, room)
    return area


areas = []
for cell in range(len(walls)):
    if room_of[cell] is None:
        areas.append(fill(cell, len(areas)))

pairs = [(cell - 1, cell) for cell in range(len(walls)) if cell % width]
pairs += [(cell - width, cell) for cell in range(width, len(walls))]
print(len(areas))
print(max(areas))
print(max(areas[room_of[a]] + areas[room_of[b]] for a, b in pairs if room_of[a] != room_of[b]))
