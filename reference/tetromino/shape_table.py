"""Grows the 19 shapes cell by cell, and slides each along whole rows at a time."""

import sys


def shapes():
    grown = {frozenset([(0, 0)])}
    for _ in range(3):
        grown = {
            at_origin(shape | {cell})
            for shape in grown
            for row, column in shape
            for cell in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1))
            if cell not in shape
        }
    return grown


def at_origin(shape):
    top = min(row for row, _ in shape)
    left = min(column for _, column in shape)
    return frozenset((row - top, column - left) for row, column in shape)


def main():
    rows, _ = map(int, sys.stdin.readline().split())
    board = [list(map(int, sys.stdin.readline().split())) for _ in range(rows)]
    best = 0
    for shape in shapes():
        for top in range(rows - max(row for row, _ in shape)):
            # zip stops at the shortest slice, which is where the shape meets the right edge.
            slices = [board[top + row][column:] for row, column in shape]
            best = max(best, max(map(sum, zip(*slices))))
    print(best)


main()
