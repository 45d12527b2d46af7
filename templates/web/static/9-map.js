// The map's editor. It changes a game.Drawing, and sends it with the one that it began from,
// so that the desk can tell the GM's changes from those made meanwhile.
function editMap(root) {
  const byId = (id) => document.getElementById(id);
  const make = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });
  const picked = (name) => root.querySelector(`[name=${name}]:checked`).value;
  const listed = (text) => text.split(",").map((item) => item.trim()).filter(Boolean);
  const start = JSON.parse(root.dataset.start);
  const board = byId("board");
  const offMap = { col: 0, row: 0 };

  const paints = new Map();
  for (const label of all("[data-colour]", root)) {
    const colour = label.dataset.colour || "#999999";
    label.style.setProperty("--paint", colour);
    paints.set(label.control.value, { colour, name: label.textContent, effort: Number(label.dataset.effort) });
  }

  // The drawing, and its past.

  const whole = (d) => ({ ...d, patches: d.patches ?? [], places: d.places ?? [], mines: d.mines ?? [], units: d.units ?? [] });
  let was = whole(start.drawing);
  let map = structuredClone(was);
  const sheets = [...was.units, ...(start.reserves ?? [])];
  const snapshot = () => JSON.stringify({ was, map });
  const restore = (text) => ({ was, map } = JSON.parse(text));
  let saved = snapshot();
  let settled = saved;
  const past = [];
  const future = [];
  const stash = "map " + root.dataset.path;

  // settle makes all since the last call one step to undo.
  function settle() {
    if (snapshot() !== settled) {
      past.push(settled);
      future.length = 0;
    }
    show();
  }

  function travel(from, to) {
    if (!from.length) return;
    to.push(settled);
    restore(from.pop());
    show();
  }

  function show() {
    settled = snapshot();
    // A phone may drop the page without asking.
    if (settled === saved) sessionStorage.removeItem(stash);
    else sessionStorage.setItem(stash, settled);
    showBoard();
    showPanel();
    recolour();
  }

  // What is on the map.

  const same = (a, b) => a.col === b.col && a.row === b.row;
  const letters = () => [...(map.cyrillic ? start.cyrillic : start.latin)];
  const sectorName = (at) => `${letters()[at.col - 1] ?? "?"}-${at.row}`;
  const unitKey = (unit) => unit.id ?? "new " + unit.name;
  const unitsIn = (at) => map.units.filter((unit) => same(unit.at, at));
  const covers = (place, at) => place.squares.some((square) => same(square, at));
  const sides = () => [...new Set([...sheets, ...map.units, ...map.mines].map((thing) => thing.side).filter(Boolean))];
  const spelt = (side) => sides().find((known) => known.toLowerCase() === side.trim().toLowerCase()) ?? side.trim();
  const isSecret = (place) => place.hidden && !place.found;
  let placeKey = "";
  let heldKey = "";
  const chosenPlace = () => map.places.find((place) => place.key === placeKey);
  const heldUnit = () => [...map.units, ...sheets].find((unit) => unitKey(unit) === heldKey);

  // The desk says what colours the sides have in the picture. Until it answers, a side is grey.
  let colours = new Map();
  let coloured = "";
  const colourOf = (side) => colours.get(side) ?? "#767c85";
  async function recolour() {
    const inBattle = new Set([...map.units.map((unit) => unit.side), ...sides()]);
    const query = String(new URLSearchParams([...inBattle].map((side) => ["side", side])));
    if (query === coloured) return;
    coloured = query;
    const { data } = await ask(`${root.dataset.path}/colours?${query}`);
    if (query !== coloured) return;
    if (!data) return void (coloured = ""); // the next change asks again
    colours = new Map(Object.entries(data));
    for (const mark of all(".counter, .mines", board)) mark.style.setProperty("--side", colourOf(mark.side));
  }

  function describe(at) {
    const { mines, destroyed } = byId("map-status").dataset;
    const ruin = (thing, name) => (thing.destroyed ? `${name} (${destroyed})` : name);
    byId("map-status").textContent = [
      sectorName(at),
      ...unitsIn(at).map((unit) => `${unit.name} (${unit.side}, ${unit.strength})`),
      ...map.places.filter((place) => covers(place, at)).map((place) => ruin(place, place.name)),
      ...map.patches.filter((patch) => same(patch.at, at)).map((patch) => ruin(patch, paints.get(patch.terrain)?.name ?? patch.terrain)),
      ...map.mines.filter((field) => same(field.at, at)).map((field) => `${mines}: ${field.side}`),
    ].join(" · ");
  }

  // The board. A sector is drawn again only if it has changed, so that a stroke on a large map keeps up with the finger.

  let sectors = [];
  let shape = "";

  function layOut() {
    board.style.setProperty("--columns", map.width);
    board.replaceChildren(make("b", "column line"), ...letters().slice(0, map.width).map((letter) => make("b", "column", letter)));
    sectors = [];
    for (let row = 1; row <= map.height; row++) {
      board.append(make("b", "line", row));
      for (let col = 1; col <= map.width; col++) {
        const sector = Object.assign(make("div", "sector"), { at: { col, row } });
        sector.dataset.sector = sectorName(sector.at);
        sectors.push(board.appendChild(sector));
      }
    }
  }

  function showBoard() {
    const now = [map.width, map.height, map.cyrillic].join();
    if (now !== shape) layOut();
    shape = now;
    const tool = picked("tool");
    board.className = tools[tool].stroke ? "drawing" : tool === "unit" ? "moving" : "";
    const looks = sectors.map(() => ({ classes: [], titles: [], units: [], mines: [] }));
    const lookAt = ({ col, row }) => (col >= 1 && col <= map.width ? looks[(row - 1) * map.width + col - 1] : undefined);
    // A sector shows the terrain that counts, which is the easiest going: a ford over a river.
    const effort = (terrain) => paints.get(terrain)?.effort ?? Infinity;
    const cover = (look, { terrain, destroyed }) =>
      terrain && effort(terrain) <= effort(look.terrain) && Object.assign(look, { terrain, ruined: destroyed });
    for (const place of map.places) {
      const shown = place.squares.map(lookAt).filter(Boolean);
      shown[0]?.titles.push(place.name);
      for (const look of shown) {
        look.classes.push(isSecret(place) ? "secret" : "named", ...(tool === "place" && place.key === placeKey ? ["chosen"] : []));
        cover(look, place);
      }
    }
    for (const patch of map.patches) if (lookAt(patch.at)) cover(lookAt(patch.at), patch);
    for (const field of map.mines) lookAt(field.at)?.mines.push(field);
    for (const unit of map.units) {
      lookAt(unit.at)?.units.push(unit);
      lookAt(unit.at)?.classes.push("held", ...(tool === "unit" && unitKey(unit) === heldKey ? ["chosen"] : []));
    }
    sectors.forEach((sector, i) => {
      const look = JSON.stringify(looks[i]);
      if (sector.look !== look) showSector(Object.assign(sector, { look }), looks[i]);
    });
  }

  function showSector(sector, { classes, titles, units, mines, terrain, ruined }) {
    const ofSide = (mark, side) => (mark.style.setProperty("--side", colourOf(side)), Object.assign(mark, { side }));
    const paint = paints.get(terrain);
    sector.className = ["sector", ...classes, ruined ? "ruined" : ""].join(" ");
    sector.style.setProperty("--paint", paint?.colour ?? "");
    sector.replaceChildren(make("span", "ground", (paint?.name ?? terrain ?? "").slice(0, 3)));
    if (units.length) {
      const short = units.length > 1 ? "×" + units.length : units[0].name.replace(/[^\p{L}\p{N}]/gu, "").slice(0, 3);
      sector.append(ofSide(make("span", units[0].hidden ? "counter secret" : "counter", short), units[0].side));
    }
    sector.append(...mines.map((field) => ofSide(make("span", "mines", field.found ? "!" : "×"), field.side)));
    const edges = (sector.at.col > map.width - 2 ? " last" : "") + (sector.at.row === 1 ? " first" : "");
    if (titles.length) sector.append(make("span", "title" + edges, titles.join(", ")));
  }

  // The panel.

  function offer(list, options, value) {
    list.replaceChildren(list.options[0], ...options);
    list.value = value;
  }

  function showPanel() {
    for (const part of all("[data-tool]", root)) part.hidden = part.dataset.tool !== picked("tool");
    byId("map-undo").disabled = !past.length;
    byId("map-redo").disabled = !future.length;
    Object.assign(byId("map-width"), { value: map.width, max: letters().length });
    byId("map-height").value = map.height;
    byId("map-letters").value = map.cyrillic ? "cyrillic" : "";
    byId("map-sides").replaceChildren(...sides().map((side) => new Option(side)));

    const place = chosenPlace();
    offer(byId("place-list"), map.places.map(({ name, key }) => new Option(name, key)), place?.key ?? "");
    byId("place-delete").hidden = !place;
    if (place) fillPlace(place);

    const { off, reserve } = byId("unit-list").dataset;
    const option = (unit, where) => new Option(`${unit.name} · ${unit.side} · ${where}`, unitKey(unit));
    const reserves = sheets.filter((sheet) => !map.units.some((unit) => unit.id === sheet.id));
    if (!heldUnit()) heldKey = "";
    offer(byId("unit-list"), [
      ...map.units.map((unit) => option(unit, unit.at.col ? sectorName(unit.at) : off)),
      ...reserves.map((unit) => option(unit, reserve)),
    ], heldKey);
    byId("unit-new").hidden = heldKey !== "";
    byId("unit-remove").hidden = !map.units.includes(heldUnit());
  }

  function fillPlace(place = {}) {
    for (const field of ["name", "terrain", "side"]) byId("place-" + field).value = place[field] ?? "";
    byId("place-aliases").value = (place.aliases ?? []).join(", ");
    byId("place-hidden").checked = isSecret(place);
    byId("place-destroyed").checked = place.destroyed;
  }

  function readPlace(place) {
    place.name = byId("place-name").value.trim() || place.name;
    place.terrain = byId("place-terrain").value;
    place.side = spelt(byId("place-side").value);
    place.aliases = listed(byId("place-aliases").value);
    place.destroyed = byId("place-destroyed").checked;
    if (byId("place-hidden").checked !== !!isSecret(place)) Object.assign(place, { hidden: byId("place-hidden").checked, found: false });
    return place;
  }

  function newUnit() {
    const name = byId("unit-name");
    const taken = [...map.units, ...sheets].some((unit) => unit.name.toLowerCase() === name.value.trim().toLowerCase());
    name.setCustomValidity(taken ? name.dataset.taken : "");
    if (!all("input", byId("unit-new")).every((field) => field.reportValidity())) return;
    const unit = {
      name: name.value.trim(), type: byId("unit-type").value, side: spelt(byId("unit-side").value),
      strength: byId("unit-strength").valueAsNumber, players: listed(byId("unit-players").value), hidden: byId("unit-hidden").checked,
    };
    name.value = "";
    byId("unit-hidden").checked = false;
    return unit;
  }

  function putDown(at) {
    const unit = heldUnit() ?? newUnit();
    if (map.units.includes(unit)) unit.at = at;
    else if (unit) map.units.push({ ...unit, at });
    heldKey = "";
  }

  // The tools. One that strokes is given the first sector, and returns what to do to each; one that taps is given both ends.

  const without = (things, at) => things.filter((thing) => !same(thing.at, at));
  const uncover = (place, at) => (place.squares = place.squares.filter((square) => !same(square, at)));
  const tools = {
    look: {},
    paint: { stroke: () => (at) => (map.patches = [...without(map.patches, at), { at, terrain: picked("terrain") }]) },
    erase: {
      stroke: () => (at) => {
        map.patches = without(map.patches, at);
        map.mines = without(map.mines, at);
        map.places = map.places.filter((place) => !covers(place, at) || uncover(place, at).length);
      },
    },
    place: {
      stroke(first) {
        if (!chosenPlace()) {
          if (!byId("place-name").reportValidity()) return;
          placeKey = "@" + crypto.getRandomValues(new Uint32Array(2)).join("");
          map.places.push(readPlace({ key: placeKey, name: "", squares: [] }));
        }
        const place = chosenPlace();
        return covers(place, first) ? (at) => uncover(place, at) : (at) => covers(place, at) || place.squares.push(at);
      },
    },
    mines: {
      stroke(first) {
        if (!byId("mines-side").reportValidity()) return;
        const [side, found] = [spelt(byId("mines-side").value), byId("mines-found").checked];
        const isOwn = (at) => (field) => same(field.at, at) && field.side === side;
        const lifts = map.mines.some((field) => isOwn(first)(field) && !!field.found === found);
        return (at) => (map.mines = [...map.mines.filter((field) => !isOwn(at)(field)), ...(lifts ? [] : [{ at, side, found }])]);
      },
    },
    unit: {
      tap(from, to) {
        const there = unitsIn(from).map(unitKey);
        if (!same(from, to)) {
          if (!there.length) return;
          if (!there.includes(heldKey)) heldKey = there[0];
          putDown(to);
        } else if (there.includes(heldKey)) {
          heldKey = there[there.indexOf(heldKey) + 1] ?? ""; // the next of those that stand together
        } else if (there.length && !heldKey && !byId("unit-name").value) {
          heldKey = there[0];
        } else {
          putDown(to);
        }
      },
    },
  };

  // Fingers and the mouse.

  const fingers = new Map();
  let gesture;
  const squareUnder = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest(".sector")?.at;

  // strokeTo fills in the sectors that a quick finger has skipped.
  function strokeTo(at) {
    const from = gesture.last;
    const steps = Math.max(Math.abs(at.col - from.col), Math.abs(at.row - from.row), 1);
    const along = (axis, step) => Math.round(from[axis] + ((at[axis] - from[axis]) * step) / steps);
    for (let step = 1; step <= steps; step++) gesture.draw({ col: along("col", step), row: along("row", step) });
    gesture.last = at;
    showBoard();
  }

  function abandon() {
    gesture = undefined;
    restore(settled);
    showBoard();
  }

  board.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || root.inert) return;
    document.activeElement.blur(); // what is half typed in a field counts
    fingers.set(event.pointerId, event);
    board.setPointerCapture(event.pointerId);
    if (fingers.size > 1) return abandon();
    const at = squareUnder(event);
    if (!at) return;
    gesture = { first: at, last: at, draw: tools[picked("tool")].stroke?.(at) };
    if (gesture.draw) strokeTo(at);
    event.preventDefault();
  });

  board.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (before) fingers.set(event.pointerId, event);
    if (before && fingers.size > 1) {
      return byId("board-frame").scrollBy((before.clientX - event.clientX) / fingers.size, (before.clientY - event.clientY) / fingers.size);
    }
    const at = squareUnder(event);
    if (at && gesture?.draw && !same(at, gesture.last)) strokeTo(at);
    if (at) describe(at);
  });

  board.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    if (!gesture) return;
    const at = squareUnder(event);
    if (at) tools[picked("tool")].tap?.(gesture.first, at);
    gesture = undefined;
    settle();
    if (at) describe(at);
  });

  // A browser takes a quick stroke for a flick, and then spends the next tap on stopping it.
  board.addEventListener("touchstart", (event) => {
    if (event.cancelable && getComputedStyle(event.target).touchAction === "none") event.preventDefault();
  }, { passive: false });

  board.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    abandon();
  });

  // Fields and buttons.

  function handle(type, selector, change) {
    on(type, selector, async (target) => {
      await change(target);
      settle();
    });
  }

  async function load(episode) {
    const { data, error } = await ask(`${root.dataset.path}/copy?from=${episode}`);
    if (!data) return showError(error);
    map = { ...whole(data), cyrillic: byId("map-letters").disabled ? map.cyrillic : data.cyrillic };
  }

  const bounded = (field, old) => Math.min(Math.max(Math.round(field.valueAsNumber || old), field.min), field.max);
  handle("change", "[name=tool]", () => (byId("mines-side").value ||= sides()[0] ?? ""));
  handle("change", "#map-width", (field) => (map.width = bounded(field, map.width)));
  handle("change", "#map-height", (field) => (map.height = bounded(field, map.height)));
  handle("change", "#map-letters", (field) => {
    map.cyrillic = field.value !== "";
    map.width = Math.min(map.width, letters().length);
  });
  handle("click", "#map-copy", () => load(byId("map-source").value));
  handle("click", "#map-earlier", (button) => load(button.value));
  handle("change", "#place-list", (list) => (placeKey = list.value) || fillPlace());
  handle("change", "[data-tool=place] .pairs", () => chosenPlace() && readPlace(chosenPlace()));
  handle("click", "#place-delete", () => {
    map.places = map.places.filter((place) => place.key !== placeKey);
    fillPlace();
  });
  handle("change", "#unit-list", (list) => (heldKey = list.value));
  handle("click", "#unit-off", () => putDown(offMap));
  handle("click", "#unit-remove", () => {
    map.units = map.units.filter((unit) => unitKey(unit) !== heldKey);
    heldKey = "";
  });
  on("click", "#map-undo", () => travel(past, future));
  on("click", "#map-redo", () => travel(future, past));
  addEventListener("keydown", (event) => {
    if (event.code !== "KeyZ" || !(event.ctrlKey || event.metaKey) || event.target.matches("input:not([type=radio])")) return;
    if (event.shiftKey) travel(future, past);
    else travel(past, future);
  });

  on("click", "#map-save", async () => {
    root.inert = true; // a stroke made now would be lost
    const { data, error } = await ask(root.dataset.path + "/edit", new URLSearchParams({ was: JSON.stringify(was), drawing: JSON.stringify(map) }));
    if (data && !data.error) {
      saved = settled;
      sessionStorage.removeItem(stash);
      return location.replace(root.dataset.path);
    }
    root.inert = false;
    showError(data?.error ?? error);
    if (data) {
      [was, map] = [whole(data.was), whole(data.drawing)];
      // Saving again overwrites another's change, which a double tap must not do before the warning is read.
      byId("map-save").disabled = true;
      setTimeout(() => (byId("map-save").disabled = false), 2000);
    }
    settle();
  });
  addEventListener("beforeunload", (event) => settled !== saved && event.preventDefault());

  if (sessionStorage.getItem(stash)) {
    restore(sessionStorage.getItem(stash));
    byId("map-restored").hidden = false;
  }
  settle();
}
all("#map-editor").forEach(editMap);
