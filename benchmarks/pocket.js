// Evaluated in the pocket site's page by pocket.py. Times are milliseconds on the page's own clock.

/** @param {string} name */
function clientModule(name) {
  const { files } = JSON.parse(document.getElementById("facts").textContent);
  return import(new URL(`${files}static/js/core/${name}.js`, document.baseURI).href);
}

/** @param {() => Promise<unknown>} action */
async function timed(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** @param {string} selector @param {boolean} [present] */
async function until(selector, present = true) {
  while (!!document.querySelector(selector) !== present) await new Promise(requestAnimationFrame);
}

/** Resolves with each state of a table that `wanted` accepts. @param {{code: string, token: string}} seat */
async function watch({ code, token }) {
  const { device } = await clientModule("api");
  const socket = new device.pocket.Socket(code, token);
  let [latest, wake] = [null, () => {}];
  socket.onmessage = ({ data }) => {
    latest = JSON.parse(data);
    wake();
  };
  /** @param {(table: any) => boolean} wanted */
  const next = async (wanted) => {
    while (!(latest && wanted(latest))) {
      await new Promise((resolve) => {
        wake = resolve;
      });
    }
    return latest;
  };
  return { next, close: socket.close };
}

window.measure = {
  /** @param {string} link @param {string} drawn */
  move: (link, drawn) =>
    timed(async () => {
      document.querySelector(link).click();
      await until(drawn);
    }),

  /** @param {string} game @param {object} body */
  async ruling(game, body) {
    const { request } = await clientModule("api");
    return timed(() => request(`POST api/judge/${game}`, { body }));
  },

  /** One round against `hard` at the table page. For each turn: the bots' time, and its animation's. */
  async turns(game, rules, players) {
    const { remember } = await clientModule("saved-tables");
    const { request } = await clientModule("api");
    const { goTo } = await clientModule("address");
    const bots = Array(players - 1).fill("hard");
    const body = { game, rules, bots, name: "Aki" };
    const { code, token } = await request("POST api/tables", { body });
    remember(code, { game, keys: [{ token }] });
    const call = { path: { code }, token };
    await request("POST api/tables/{code}/start", { ...call, body: {} });
    goTo(`t/${code}`);
    const table = await watch({ code, token });
    const isReady = ({ seats, view }) =>
      view.ask === "card" ? seats.slice(1).every(({ picked }) => picked) : view.ask;
    const turns = [];
    let { view } = await table.next(isReady);
    while (view.ask) {
      await until(".prompt.yours");
      document.querySelector("button.row, .pool button, .hand button").click();
      await until(".confirm:not([disabled])");
      await new Promise((resolve) => setTimeout(resolve, 450));
      document.querySelector(".confirm").click();
      const [step, asked] = [view.step, view.ask];
      const shown = timed(async () => {
        await until(".prompt.yours", false);
        await until(".prompt.yours, .verdict");
      });
      const answered = timed(async () => {
        const isNext = (news) => news.view.step > step && isReady(news);
        ({ view } = await table.next((news) => news.status === "finished" || isNext(news)));
      });
      const turn = await Promise.all([answered, shown]);
      if (asked === "card" && view.ask) turns.push(turn);
    }
    table.close();
    return { turns, call };
  },

  async review(call) {
    const { fetchRoute } = await clientModule("api");
    return timed(async () => {
      const events = await (await fetchRoute("GET api/tables/{code}/review", call)).text();
      if (!events.includes('"review"')) throw new Error(events);
    });
  },
};
