"""A bot for `filotto arena`, on any board.

It takes the cell that makes the longest row for anyone, and prefers its own rows.
"""

import sys

Cell = tuple[int, int]
LINES = [(1, 0), (0, 1), (1, 1), (1, -1)]


def longest_row(stones: dict[Cell, int], cell: Cell, player: int) -> int:
    def run(dx: int, dy: int) -> int:
        steps = 1
        while stones.get((cell[0] + steps * dx, cell[1] + steps * dy)) == player:
            steps += 1
        return steps - 1

    return max(run(-dx, -dy) + 1 + run(dx, dy) for dx, dy in LINES)


def choose(stones: dict[Cell, int], size: int, mover: int) -> Cell:
    beside = {(x + dx, y + dy) for x, y in stones for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    free = [cell for cell in sorted(beside) if cell not in stones and 0 <= min(cell) and max(cell) < size]
    players = set(stones.values())

    def worth(cell: Cell) -> int:
        return max(2 * longest_row(stones, cell, player) + (player == mover) for player in players)

    return max(free, key=worth, default=(size // 2, size // 2))


def main() -> None:
    size = 0
    stones: dict[Cell, int] = {}
    for line in sys.stdin:
        match line.split():
            case ["c", n, _, _]:
                size = int(n)
            case ["i", player, x, y]:
                stones[int(x), int(y)] = int(player)
            case ["m", player]:
                # The arena waits for this line, so it must not stay in a buffer.
                print(*choose(stones, size, int(player)), flush=True)
            case _:
                break


main()
