"""A plain solution for the judge to try. An argument gives it deliberate faults, joined by "+"."""

import os
import subprocess
import sys
import time

Cell = tuple[int, int]

FAULTS = sys.argv[1].split("+") if len(sys.argv) > 1 else []
AXES = [(1, 0), (0, 1), (1, 1), (1, -1)]
AROUND = AXES + [(-dx, -dy) for dx, dy in AXES]


class Board:
    def __init__(self, size: int, win_length: int) -> None:
        self.size, self.win_length = size, win_length
        self.stones: dict[Cell, int] = {}
        self.ever_won: set[int] = set()
        self.ever_taken: set[Cell] = set()

    def place(self, player: int, cell: Cell) -> None:
        if "overwrites" in FAULTS or cell not in self.stones:
            self.stones[cell] = player
            self.ever_taken.add(cell)
            if "keeps-wins" in FAULTS and self.has_won(player):
                self.ever_won.add(player)

    def owned(self, player: int) -> list[Cell]:
        return [cell for cell, owner in self.stones.items() if owner == player]

    def run(self, player: int, cell: Cell, axis: Cell) -> list[Cell]:
        cells = [cell]
        for sign in (1, -1):
            x, y = cell
            while self.stones.get((x := x + sign * axis[0], y := y + sign * axis[1])) == player:
                cells.append((x, y))
        return cells

    def has_won(self, player: int) -> bool:
        axes = AXES[:3] if "one-diagonal" in FAULTS else AXES
        lengths = {len(self.run(player, cell, axis)) for cell in self.owned(player) for axis in axes}
        if "exactly-h" in FAULTS:
            return self.win_length in lengths
        return max(lengths, default=0) >= self.win_length or player in self.ever_won

    def block(self, start: Cell) -> set[Cell]:
        steps = [step for step in AROUND if 0 in step] if "no-corners" in FAULTS else AROUND
        links = self.ever_taken if "never-splits" in FAULTS else self.stones
        block, todo = {start}, [start]
        while todo:
            x, y = todo.pop()
            for cell in ((x + dx, y + dy) for dx, dy in steps):
                stranger = "one-colour-blocks" in FAULTS and self.stones.get(cell) != self.stones[start]
                if cell in links and cell not in block and not stranger:
                    block.add(cell)
                    todo.append(cell)
        return block

    def good(self, player: int, block: set[Cell] | None = None) -> set[Cell]:
        last = self.size if "far-edge" in FAULTS else self.size - 1
        sources = self.owned(player) if block is None else block
        near = {(x + dx, y + dy) for x, y in sources for dx, dy in AROUND} - self.stones.keys()
        good = set()
        for cell in (cell for cell in near if min(cell) >= 0 and max(cell) <= last):
            for row in (self.run(player, cell, axis) for axis in AXES):
                draws = block is None or "touching-is-enough" in FAULTS or not block.isdisjoint(row)
                in_a_gap = min(row) < cell < max(row)
                if len(row) >= 3 and draws and not ("no-gaps" in FAULTS and in_a_gap and len(row) == 3):
                    good.add(cell)
        return good

    def bad(self, player: int) -> list[Cell]:
        cells = [cell for other in set(self.stones.values()) - {player} for cell in self.good(other)]
        if "good-is-not-bad" in FAULTS:
            return list(set(cells) - self.good(player))
        return cells if "repeats" in FAULTS else list(set(cells))


def show(line: str, cells: list[Cell] | set[Cell]) -> None:
    lines = [f"{x} {y}" for x, y in sorted(cells)]
    if "sorts-as-text" in FAULTS:
        lines.sort()
    if "loose-spacing" in FAULTS:
        print(" ".join(line.split()), *lines, sep=" \r\n", end=" \r\n")
    else:
        print(line, *lines, sep="\n")


def misbehave() -> None:
    if "crashes" in FAULTS:
        raise KeyError("no such stone")
    if "aborts" in FAULTS:
        os.abort()
    if "hangs" in FAULTS:
        for detached in (False, True):
            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)", sys.argv[2]], start_new_session=detached)
        time.sleep(600)
    while "babbles" in FAULTS:
        print("0 0")


def main() -> None:
    board = Board(0, 0)
    for line in sys.stdin.read().splitlines():
        words = line.lower().split()
        if not words or words[0].startswith("#"):
            continue
        verb, numbers = words[0], [int(word) for word in words[1:]]
        if "32-bit" in FAULTS:
            numbers = [number % 2**32 for number in numbers]
        if "byte-players" in FAULTS and verb in "ilsbv":
            numbers[0] %= 256
        cell = (numbers[-2], numbers[-1]) if len(numbers) > 1 else (0, 0)
        if verb == "i" and "chatters" in FAULTS:
            print("inserted", *cell)
        if (verb == "f" and "aborts-at-finish" in FAULTS) or (verb == "c" and numbers[0] > 5000 and "matrix" in FAULTS):
            os.abort()
        if verb == "c":
            old, board = board, Board(numbers[0], numbers[2])
            if "keeps-stones" in FAULTS:
                board.stones = old.stones
        elif verb == "i":
            board.place(numbers[0], cell)
        elif verb == "e" and board.stones.pop(cell, None) is None:
            misbehave()
        elif verb == "l":
            show(line, board.owned(numbers[0]))
        elif verb == "s":
            show(line, board.good(numbers[0]))
        elif verb == "t" and cell in board.stones:
            show(line, board.good(board.stones[cell], board.block(cell)))
        elif verb == "t" and "echoes-free-t" in FAULTS:
            show(line, [])
        elif verb == "b":
            show(line, board.bad(numbers[0]))
        elif verb == "v":
            print(int(board.has_won(numbers[0])))
        elif verb == "f":
            if "no-finish" not in FAULTS:
                print("f")
            sys.exit(3 if "exits-with-3" in FAULTS else 0)


main()
