/* Calls HexLib out of turn and out of range, and prints what it answers. */

#include <limits.h>
#include <stdio.h>

#include "hexc.h"

int main(void)
{
    printf("%d %d %d ", GetMax(), LookAtBoard(0, 1), LookAtBoard(1, GetMax() + 1));
    printf("%d %d %d %d ", LookAtBoard(INT_MIN, INT_MAX), LookAtBoard(1, 1), LookAtBoard(2, 1), LookAtBoard(2, 3));
    printf("%d %d %d ", GetRow(), GetColumn(), GameIsOver());
    PutHex(INT_MAX, INT_MIN);
    PutHex(2, 3);
    PutHex(3, 2);
    PutHex(3, 3);
    printf("%d ", LookAtBoard(3, 3));
    MakeLibMove();
    printf("%d %d ", GetRow(), GetColumn());
    PutHex(3, 3);
    MakeLibMove();
    PutHex(1, 1);
    printf("%d %d %d\n", GameIsOver(), GetRow(), GetColumn());
    return 0;
}
