/* HexLib: the library of the task Hex, IOI 1997. Rows and columns count from 1. */

#ifndef HEXC_H
#define HEXC_H

#ifdef __cplusplus
extern "C" {
#endif

/* The size of the board. */
int GetMax(void);

/* -1 off the board, 0 free, 1 the program's stone, 2 the library's. */
int LookAtBoard(int row, int column);

/* Places the program's stone, if the cell is free and it is the program's turn. */
void PutHex(int row, int column);

/* The library chooses and places its stone, unless the game is over. */
void MakeLibMove(void);

/* The library's latest move, or -1 before its first. */
int GetRow(void);
int GetColumn(void);

/* 0 not over, 2 the program has won, 3 the library has won.
   1, a full board, is outranked by the win that it holds. */
int GameIsOver(void);

#ifdef __cplusplus
}
#endif

#endif
