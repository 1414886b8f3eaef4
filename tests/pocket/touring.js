// Uses the pocket site in a frame, for browsers that Playwright cannot drive. It tells its host
// what it found. Loaded into the frame too, it lends that page's modules.

if (window !== top) window.load = (url) => import(url);
else tour().then(tell("done"), (error) => tell("done")({ failed: `${error} ${error.stack}` }));

function tell(what) {
  return (found) => fetch(`/tour/${what}`, { method: "POST", body: JSON.stringify(found) });
}

function frame() {
  return document.querySelector("iframe");
}

function find(selector) {
  return frame().contentDocument?.querySelector(selector);
}

async function until(look) {
  for (const began = Date.now(); Date.now() - began < 60_000; ) {
    const found = typeof look === "string" ? find(look) : look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`No ${look} in: ${find("main")?.textContent}`);
}

async function open(address) {
  await new Promise((resolve) => {
    frame().onload = resolve;
    frame().src = `${frame().dataset.site}/${address}`;
  });
  await until("html[data-offline=ready][data-python=started]");
}

async function clientModule(name) {
  const page = frame().contentDocument;
  const script = page.createElement("script");
  page.head.append(Object.assign(script, { type: "module", src: import.meta.url }));
  const load = await until(() => frame().contentWindow.load);
  const { files } = JSON.parse(find("#facts").textContent);
  return load(`${page.baseURI}${files}static/js/core/${name}.js`);
}

async function send(route, call) {
  return (await clientModule("api")).fetchRoute(route, call);
}

async function ask(route, call) {
  return (await send(route, call)).json();
}

async function upload(route, bytes, query) {
  return send(route, { body: new (frame().contentWindow.Blob)([bytes]), query });
}

async function tapCard() {
  await until(".prompt.yours");
  const card = find(".hand button");
  card.click();
  (await until(".confirm:not([disabled])")).click();
  await until(() => !find(`.hand [data-move="${card.dataset.move}"]`));
}

/** A card by tapping, a reload, and the rest of the round by requests. */
async function playRound(game) {
  const body = { game, name: "👨‍👩‍👧".repeat(8), rules: { rounds: 1 }, bots: ["normal", "hard"] };
  const { code, token } = await ask("POST api/tables", { body });
  (await clientModule("saved-tables")).remember(code, { game, keys: [{ token }] });
  const call = { path: { code }, token };
  await send("POST api/tables/{code}/start", { ...call, body: {} });
  await open(`t/${code}`);
  await tapCard();
  await open(`t/${code}`);
  await until(".hand .card");
  const cards = find(".hand").querySelectorAll(".card").length;
  for (let table; table?.status !== "finished"; ) {
    table = await ask("GET api/tables/{code}", call);
    const { step, legal } = table.view;
    if (!legal.length || table.seats[0].picked) continue;
    await send("POST api/tables/{code}/moves", { ...call, body: { step, move: legal[0] } });
  }
  await open(`t/${code}`);
  await until(".verdict");
  const events = await (await send("GET api/tables/{code}/review", call)).text();
  const record = await ask("GET api/tables/{code}/record", call);
  const sheet = await upload("POST api/export", JSON.stringify(record), "format=xlsx");
  const opened = await (await upload("POST api/import", await sheet.arrayBuffer())).json();
  return { cards, record, reviewed: events.includes('{"review"'), opened };
}

async function keepPad() {
  const made = await ask("POST api/pads", { body: { game: "nimmt", players: ["あき", "Ben"] } });
  const call = { path: { code: made.code }, token: made.token };
  const edit = await (await fetch("/tour/edit.json")).json();
  await send("POST api/pads/{code}/edits", { ...call, body: edit });
  await open("");
  return (await ask("GET api/pads/{code}", call)).totals;
}

async function tour() {
  await open("");
  await tell("stop")(null);
  await open("referee");
  const sheet = await (await fetch("/tour/sheet.csv")).arrayBuffer();
  return {
    ruling: await ask("POST api/judge/geier", { body: { pot: [2, -5], cards: [4, 8, 11] } }),
    sheet: await (await upload("POST api/import", sheet)).json(),
    totals: await keepPad(),
    nimmt: await playRound("nimmt"),
    geier: await playRound("geier"),
  };
}
