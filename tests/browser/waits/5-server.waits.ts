import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { test } from "./fixtures";
import { FOLDER } from "./inputs";
import { addRow, median, type Row, type Timing } from "./table";

const RUNS = 15;
const GAMES_IN_A_ZIP = 1000;
const READ = "an empty request";
const WRITE = "an empty request, and a write to disk";

class Client {
  constructor(private readonly url: string) {}

  async request(path: string, body?: object, token = "") {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(
      `${this.url}api/${path}`,
      body && { method: "POST", headers, body: JSON.stringify(body) },
    );
    const text = await response.text();
    if (!response.ok && path !== "nothing") throw new Error(`${path}: ${response.status} ${text}`);
    return text;
  }

  async post(path: string, body: object, token = "") {
    return JSON.parse((await this.request(path, body, token)) || "{}");
  }

  /** Until a new socket has had a message with this in it. */
  hear(path: string, wanted: string) {
    const socket = new WebSocket(`${this.url.replace("http", "ws")}api/${path}`);
    socket.onopen = () => socket.send(JSON.stringify({ token: "" }));
    return new Promise<void>((done) => {
      socket.onmessage = ({ data }) => data.includes(wanted) && done();
    }).finally(() => socket.close());
  }
}

async function time(act: (run: number) => unknown) {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await act(run);
    times.push(performance.now() - start);
  }
  return median(times);
}

async function floors(client: Client) {
  const file = openSync(join(FOLDER, "synced"), "a");
  const read = await time(() => client.request("nothing"));
  const sync = await time(() => {
    writeSync(file, "move\n");
    fsyncSync(file);
  });
  closeSync(file);
  return { [READ]: read, [WRITE]: read + sync };
}

/** Each request's floor and time, by its feature. One that is about many games has a floor for each. */
type Requests = Record<string, [typeof READ | typeof WRITE, number, games?: number]>;

function requests(size: NonNullable<Row["size"]>, timeAll: (client: Client, size: number) => Promise<Requests>) {
  test(`requests, with ${size.join(" ")}`, async ({ url }) => {
    const client = new Client(url);
    const usual = await timeAll(client, size[0]);
    const tenfold = await timeAll(client, 10 * size[0]);
    const floorTimes = await floors(client);
    for (const [feature, [floor, , games]] of Object.entries(usual)) {
      const timing = (all: Requests): Timing => ({
        ours: all[feature][1],
        floor: floorTimes[floor] * (all[feature][2] ?? 1),
      });
      addRow({ feature, through: "server", size, floor: games ? `${floor}, for each game` : floor }, [
        timing(usual),
        timing(tenfold),
      ]);
    }
  });
}

requests([40, "moves"], async (client, moves) => {
  const setup = { game: "filotto", n: 100, k: 2, h: 50 };
  const game = `games/${(await client.post("games", setup)).id}`;
  const seats = [
    await client.post(`${game}/seats`, { name: "Ada" }),
    await client.post(`${game}/seats`, { name: "Bea" }),
  ];
  const play = (index: number) =>
    client.post(
      `${game}/moves`,
      { number: index + 1, x: index % 100, y: Math.floor(index / 100) },
      seats[index % 2].token,
    );
  for (let index = 0; index < moves; index++) await play(index);
  return {
    "A new game": [WRITE, await time(() => client.post("games", setup))],
    "A game's state": [READ, await time(() => client.request(game))],
    "A game's events": [
      READ,
      await time(() =>
        client.hear(`${game}/events?after=0`, `"x":${(moves - 1) % 100},"y":${Math.floor((moves - 1) / 100)}`),
      ),
    ],
    "A move": [WRITE, await time((run) => play(moves + run))],
  };
});

requests([18, "members"], async (client, members) => {
  const made = await client.post("rooms", { name: "4B", setup: { game: "filotto", n: 15, k: 2, h: 5 } });
  const room = `rooms/${made.id}`;
  const join = (number: number) => client.post(`${room}/members`, { name: `Member ${number}` });
  for (let number = RUNS; number < members; number++) await join(number);
  const joining = await time(join);
  const round = await time(async (run) => {
    const tournament = run === 0 ? { format: "swiss", rounds: RUNS } : undefined;
    await client.post(`${room}/rounds`, { number: run + 1, tournament }, made.host_token);
    await client.post(`${room}/rounds/${run + 1}/end`, {}, made.host_token);
  });
  const zipped = Math.min((RUNS * members) / 2, GAMES_IN_A_ZIP);
  return {
    "Joining a room": [WRITE, joining],
    "A round, started and ended": [WRITE, round, members / 2],
    "A room's state": [READ, await time(() => client.request(room))],
    "A room's standings": [READ, await time(() => client.request(`${room}/standings.csv`))],
    "A room's games, zipped": [READ, await time(() => client.request(`${room}/games.zip?part=1`)), zipped],
  };
});
