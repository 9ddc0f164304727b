/** Calls the server as a program would. With a body it is a POST. */
export async function call(url: string, body?: object, token = "") {
  const options = body && { method: "POST", body: JSON.stringify(body), headers: { authorization: `Bearer ${token}` } };
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${await response.text()}`);
  return response.json();
}

/** A live game, whose seats a program can take and play. */
export class Table {
  private constructor(
    readonly id: string,
    private readonly url: string,
  ) {}

  static at(server: string, id: string) {
    return new Table(id, `${server}api/games/${id}`);
  }

  /** `more` has whatever differs from tic-tac-toe. */
  static async ticTacToe(server: string, more = {}) {
    const { id } = await call(`${server}api/games`, { game: "filotto", n: 3, k: 2, h: 3, ...more });
    return Table.at(server, id);
  }

  ask(token: string, route: string, body = {}) {
    return call(`${this.url}/${route}`, body, token);
  }

  async sit(name: string): Promise<string> {
    return (await this.ask("", "seats", { name })).token;
  }

  move(token: string, number: number, [x, y]: number[]) {
    return this.ask(token, "moves", { number, x, y });
  }

  resign(token: string) {
    return this.ask(token, "resign");
  }

  describe() {
    return call(this.url);
  }
}
