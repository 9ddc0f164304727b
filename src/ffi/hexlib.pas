{ HexLib for Free Pascal. It has the functions of hexc.h, which describes them. }
unit HexLib;

{$linklib hex}
{$linklib c}
{$linklib m}
{$linklib gcc_s}

interface

function GetMax: Integer;
function LookAtBoard(row, column: Integer): Integer;
procedure PutHex(row, column: Integer);
procedure MakeLibMove;
function GetRow: Integer;
function GetColumn: Integer;
function GameIsOver: Integer;

implementation

uses
  CTypes, Math;

function c_GetMax: cint; cdecl; external name 'GetMax';
function c_LookAtBoard(row, column: cint): cint; cdecl; external name 'LookAtBoard';
procedure c_PutHex(row, column: cint); cdecl; external name 'PutHex';
procedure c_MakeLibMove; cdecl; external name 'MakeLibMove';
function c_GetRow: cint; cdecl; external name 'GetRow';
function c_GetColumn: cint; cdecl; external name 'GetColumn';
function c_GameIsOver: cint; cdecl; external name 'GameIsOver';

function GetMax: Integer;
begin
  GetMax := c_GetMax
end;

function LookAtBoard(row, column: Integer): Integer;
begin
  LookAtBoard := c_LookAtBoard(row, column)
end;

procedure PutHex(row, column: Integer);
begin
  c_PutHex(row, column)
end;

{ Pascal turns on the traps of floating-point arithmetic, and the library is compiled to run without them. }
procedure MakeLibMove;
var
  programsMask: TFPUExceptionMask;
begin
  programsMask := SetExceptionMask([Low(TFPUException)..High(TFPUException)]);
  c_MakeLibMove;
  ClearExceptions(False);
  SetExceptionMask(programsMask)
end;

function GetRow: Integer;
begin
  GetRow := c_GetRow
end;

function GetColumn: Integer;
begin
  GetColumn := c_GetColumn
end;

function GameIsOver: Integer;
begin
  GameIsOver := c_GameIsOver
end;

end.
