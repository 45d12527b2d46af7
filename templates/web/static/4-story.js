// Saves the GM's narration as it is typed. Until the desk has it, it stays in
// its field and in this browser's storage.

// unsaved holds each changed field by its name: what it was, what it is now and,
// while somebody else's words stand in the way, what those are.
const unsaved = new Map();
let saveTimer;

const part = (id) => document.getElementById(id);
const storyField = (name) => all("[data-story]").find((field) => field.name === name);
const clashes = () => [...unsaved].filter(([, words]) => words.theirs !== undefined);

// Each tab has a stash of its own.
const tabName = Math.random().toString(36).slice(2);
const stashPrefix = () => "arbiter-story-" + liveRoot().dataset.episode;

function stash() {
  const key = stashPrefix() + "-" + tabName;
  try {
    if (unsaved.size) localStorage.setItem(key, JSON.stringify({ path: liveRoot().dataset.path, fields: [...unsaved] }));
    else localStorage.removeItem(key);
  } catch {
    // With no storage, the field and the warning on leaving still hold the text.
  }
}

function saveSoon(delay) {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => inTurn(saveStory), delay);
}

on("input", "[data-story]", (field) => {
  unsaved.set(field.name, { was: field.defaultValue, ...unsaved.get(field.name), now: field.value });
  stash();
  part("save-state").textContent = part("save-state").dataset.saving;
  saveSoon(500);
});

// saveStory reports whether the desk has all that was typed.
async function saveStory() {
  const sent = [...unsaved].filter(([, words]) => words.theirs === undefined);
  if (!sent.length) return !unsaved.size;
  const root = liveRoot();
  const body = new URLSearchParams({ version: root.dataset.version });
  for (const [name, { was, now }] of sent) {
    body.set(name, now);
    body.set("was:" + name, was);
  }
  const { data, error } = await ask(root.dataset.path + "/autosave", body);
  part("unsaved").hidden = !error;
  part("save-state").textContent = "";
  if (error) {
    part("unsaved").querySelector("span span").textContent = error;
    saveSoon(10000);
    return false;
  }
  part("preview").innerHTML = data.preview;
  const edge = { opening: 0, closing: part("preview").scrollHeight }[sent.at(-1)[0]];
  if (edge !== undefined) part("preview").scrollTop = edge;
  for (const [name, { now }] of sent) noteSaved(name, now, data.theirs[name]);
  part("clash").hidden = !clashes().length;
  await followVersion(root, data);
  stash();
  if (unsaved.size) return saveStory();
  part("save-state").textContent = part("save-state").dataset.saved;
  return true;
}

function noteSaved(name, text, theirs) {
  const words = unsaved.get(name);
  if (theirs !== undefined) return unsaved.set(name, { ...words, theirs });
  if (storyField(name)) storyField(name).defaultValue = text;
  if (words.now === text) unsaved.delete(name);
  else unsaved.set(name, { ...words, was: text });
}

// The page takes the new version only if the GM's own words are all that made it.
async function followVersion(root, { path, version, changed }) {
  const { dataset } = root;
  if (changed) part("outdated").hidden = false;
  else Object.assign(dataset, { version, seen: dataset.seen === dataset.version ? version : dataset.seen });
  if (path === dataset.path) return history.replaceState(null, "", readAddress());
  // The first words open a draft, and taking the last away discards it.
  dataset.path = path;
  await visit(readAddress(), null, document.activeElement);
}

// keepingStory lets the page change around the words that are not saved yet.
function keepingStory(change) {
  const notes = unsaved.size ? all("#unsaved, #clash").map((note) => note.cloneNode(true)) : [];
  change();
  for (const field of all("[data-story]")) {
    const text = unsaved.get(field.name)?.now ?? field.defaultValue;
    if (field.value !== text) field.value = text;
  }
  for (const note of notes) part(note.id).replaceWith(note);
}

on("click", "[data-save]", () => saveSoon(0));
on("click", "[data-keep-mine], [data-take-theirs]", (button) =>
  inTurn(async () => {
    const settled = clashes();
    for (const [name, { now, theirs }] of settled) unsaved.set(name, { was: theirs, now });
    part("clash").hidden = true;
    // Words that are given up are saved first, so that they can be had back.
    if ((await saveStory()) && button.matches("[data-take-theirs]")) {
      for (const [name, { now, theirs }] of settled) unsaved.set(name, { was: now, now: theirs });
    }
    if (await saveStory()) await visit(readAddress(), null, document.activeElement);
  }),
);

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
addEventListener("online", () => saveSoon(0));
on("focusout", "[data-story]", () => saveSoon(0));

// Words that another tab could not save come back. If they were for an earlier
// draft, the GM chooses between them and what stands.
function unstash(key) {
  const kept = JSON.parse(localStorage.getItem(key));
  const target = (name) => storyField(name) ?? part("closing");
  if (kept.fields.some(([name]) => unsaved.has(target(name).name))) return; // it waits for the next visit
  for (const [name, words] of kept.fields) {
    const field = target(name);
    const text = words.now ?? words; // an older script kept the text alone
    if (field.value === text) continue;
    const inPlace = field.name === name && kept.path === liveRoot().dataset.path && words.was !== undefined;
    field.value = field.name === name ? text : (field.value + "\n\n" + text).trim();
    field.closest("details")?.setAttribute("open", "");
    unsaved.set(field.name, inPlace ? { was: words.was, now: text } : { was: field.defaultValue, now: field.value, theirs: field.defaultValue });
  }
  stash();
  localStorage.removeItem(key);
}

if (part("decide")) {
  try {
    Object.keys(localStorage).filter((key) => (key + "-").startsWith(stashPrefix() + "-")).forEach(unstash);
  } catch {
    // There is no storage.
  }
  part("clash").hidden = !clashes().length;
  saveSoon(0);
}
