{ A simple player. It fills the middle row from the left, and then the rows nearest to it. }
program Player;

uses
  HexLib;

procedure Move;
var
  turn, row, column: Integer;
begin
  for turn := 1 to GetMax + 1 do
  begin
    if Odd(turn) then
      row := (GetMax + 1) div 2 - turn div 2
    else
      row := (GetMax + 1) div 2 + turn div 2;
    for column := 1 to GetMax do
      if LookAtBoard(row, column) = 0 then
      begin
        PutHex(row, column);
        Exit
      end
  end
end;

begin
  while GameIsOver = 0 do
  begin
    Move;
    MakeLibMove;
    if GameIsOver <> 2 then
      WriteLn('library ', GetRow, ' ', GetColumn)
  end
end.
