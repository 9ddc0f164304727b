/* A player as one might have been written in 1997. It takes the middle of its shortest way across. */

#include "hexc.h"

#define FAR 999

static int n, cost[22][22], from[22][22];
static int up[6] = {0, 1, 1, 0, -1, -1}, right[6] = {1, 1, 0, -1, -1, 0};

static void measure(void)
{
    int row, column, way, here, changed = 1;

    for (row = 0; row <= n + 1; row++)
        for (column = 0; column <= n + 1; column++)
            cost[row][column] = column == 0 ? 0 : FAR;
    while (changed) {
        changed = 0;
        for (row = 1; row <= n; row++)
            for (column = 1; column <= n; column++)
                for (way = 0; way < 6 && LookAtBoard(row, column) != 2; way++) {
                    here = cost[row + up[way]][column + right[way]] + (LookAtBoard(row, column) == 0);
                    if (here < cost[row][column]) {
                        cost[row][column] = here;
                        from[row][column] = way;
                        changed = 1;
                    }
                }
    }
}

static void move(void)
{
    int row, column = n, best = (n + 1) / 2, way, skipped;

    measure();
    for (row = 1; row <= n; row++)
        if (cost[row][n] < cost[best][n])
            best = row;
    skipped = cost[best][n] / 2;
    for (row = best; LookAtBoard(row, column) != 0 || skipped-- > 0; column += right[way]) {
        way = from[row][column];
        row += up[way];
    }
    PutHex(row, column);
}

void main(void)
{
    n = GetMax();
    while (!GameIsOver()) {
        move();
        MakeLibMove();
    }
}
