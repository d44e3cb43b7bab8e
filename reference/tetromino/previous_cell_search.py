"""A search with no visited board: a path of four cells cannot meet itself unless it turns back.

It is slow, and shows that Python's time allowance admits a plain solution.
"""

import sys

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def main():
    rows, columns = map(int, sys.stdin.readline().split())
    # A border of zeros marks the outside.
    border = [[0] * (columns + 2)]
    board = [[0, *map(int, sys.stdin.readline().split()), 0] for _ in range(rows)]
    board = border + board + border

    def best_path(row, column, previous_row, previous_column, remaining):
        best = 0
        for down, across in STEPS:
            r = row + down
            c = column + across
            value = board[r][c]
            if value and (r != previous_row or c != previous_column):
                if remaining > 1:
                    value += best_path(r, c, row, column, remaining - 1)
                if value > best:
                    best = value
        return best

    best = 0
    for row in range(1, rows + 1):
        for column in range(1, columns + 1):
            arms = [board[row + down][column + across] for down, across in STEPS]
            rest = max(best_path(row, column, 0, 0, 3), sum(arms) - min(arms))
            best = max(best, board[row][column] + rest)
    print(best)


main()
