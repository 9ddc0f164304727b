/* A bot for `filotto arena`, on boards of up to 64 cells a side. It takes the cell that makes the
   longest row for anyone, and prefers its own rows. Build it with `cc -O2 -o bot bot.c`. */

#include <stdio.h>

#define MAX_SIZE 64

static int size, owner[MAX_SIZE][MAX_SIZE];

static int run_from(int x, int y, int dx, int dy, int player)
{
    int stones = 0;

    for (x += dx, y += dy; x >= 0 && x < size && y >= 0 && y < size; x += dx, y += dy) {
        if (owner[x][y] != player)
            break;
        stones++;
    }
    return stones;
}

static int longest_row(int x, int y, int player)
{
    static const int dx[] = {1, 0, 1, 1}, dy[] = {0, 1, 1, -1};
    int longest = 0;

    for (int line = 0; line < 4; line++) {
        int ahead = run_from(x, y, dx[line], dy[line], player);
        int behind = run_from(x, y, -dx[line], -dy[line], player);
        if (behind + 1 + ahead > longest)
            longest = behind + 1 + ahead;
    }
    return longest;
}

static void move_for(int mover, int players)
{
    int best = 0, best_x = 0, best_y = 0;

    for (int x = 0; x < size; x++)
        for (int y = 0; y < size; y++)
            for (int player = 1; player <= players && !owner[x][y]; player++) {
                int worth = 2 * longest_row(x, y, player) + (player == mover);
                if (worth > best) {
                    best = worth;
                    best_x = x;
                    best_y = y;
                }
            }
    printf("%d %d\n", best_x, best_y);
    /* The arena waits for this line, so it must not stay in a buffer. */
    fflush(stdout);
}

int main(void)
{
    char line[100];
    int players = 0, player, x, y;

    while (fgets(line, sizeof line, stdin) && line[0] != 'f') {
        if (sscanf(line, "c %d %d", &size, &players) == 2 && size > MAX_SIZE)
            return 1;
        if (sscanf(line, "i %d %d %d", &player, &x, &y) == 3)
            owner[x][y] = player;
        if (sscanf(line, "m %d", &player) == 1)
            move_for(player, players);
    }
    return 0;
}
