// Saves the GM's narration as it is typed. Until the desk has it, it stays in
// its field and in this browser's storage.

// unsaved holds the text of each changed field, by its name.
const unsaved = new Map();
let saveTimer;
// theirVersion is set while somebody else's narration stands in the way.
let theirVersion;

const part = (id) => document.getElementById(id);
const storyVersion = () => part("decide").elements["story-version"];
const stashKey = () => "arbiter-story-" + liveRoot().dataset.episode;

function stash() {
  try {
    if (unsaved.size) localStorage.setItem(stashKey(), JSON.stringify({ path: liveRoot().dataset.path, version: storyVersion().value, fields: [...unsaved] }));
    else localStorage.removeItem(stashKey());
  } catch {
    // With no storage, the field and the warning on leaving still hold the text.
  }
}

function saveSoon(delay) {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => inTurn(saveStory), delay);
}

on("input", "[data-story]", (field) => {
  unsaved.set(field.name, field.value);
  stash();
  part("save-state").textContent = part("save-state").dataset.saving;
  saveSoon(500);
});

// saveStory reports whether the desk has all that was typed.
async function saveStory() {
  if (!unsaved.size) return true;
  if (theirVersion !== undefined) return false;
  const root = liveRoot();
  const sent = [...unsaved];
  const body = new URLSearchParams([...sent, ["version", root.dataset.version], ["story-version", storyVersion().value]]);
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
  if (data.clash) {
    theirVersion = data.storyVersion;
    part("clash").hidden = false;
    return false;
  }
  for (const [name, text] of sent) if (unsaved.get(name) === text) unsaved.delete(name);
  storyVersion().value = data.storyVersion;
  if (data.path !== root.dataset.path) {
    // The first words open a draft, and taking the last away discards it.
    root.dataset.path = data.path;
    await visit(data.path, null, document.activeElement);
  } else if (data.changed) {
    part("outdated").hidden = false;
  } else {
    root.dataset.version = data.version;
  }
  stash();
  if (unsaved.size) return saveStory();
  part("save-state").textContent = part("save-state").dataset.saved;
  return true;
}

// keepingStory lets the page change around the words that are not saved yet.
function keepingStory(change) {
  const held = unsaved.size ? { version: storyVersion().value, notes: all("#unsaved, #clash").map((note) => [note.id, note.cloneNode(true)]) } : null;
  change();
  for (const field of all("[data-story]")) {
    const text = unsaved.get(field.name) ?? field.defaultValue;
    if (field.value !== text) field.value = text;
  }
  if (!held) return;
  storyVersion().value = held.version;
  for (const [id, note] of held.notes) part(id).replaceWith(note);
}

on("click", "[data-save]", () => saveSoon(0));
on("click", "[data-keep-mine], [data-take-theirs]", (button) => {
  storyVersion().value = theirVersion;
  theirVersion = undefined;
  part("clash").hidden = true;
  if (button.matches("[data-take-theirs]")) unsaved.clear();
  stash();
  inTurn(async () => (await saveStory()) && visit(liveRoot().dataset.path, null, document.activeElement));
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
addEventListener("online", () => saveSoon(0));
on("focusout", "[data-story]", () => saveSoon(0));

// Words that a closed tab could not save come back. If they were for an earlier
// draft or version, the GM chooses between them and what stands.
function unstash() {
  let kept;
  try {
    kept = JSON.parse(localStorage.getItem(stashKey()));
  } catch {
    return;
  }
  for (const [name, text] of kept?.fields ?? []) {
    const field = part("decide").elements[name] ?? part("closing");
    if (field.value === text) continue;
    field.value = field.name === name ? text : (field.value + "\n\n" + text).trim();
    field.closest("details")?.setAttribute("open", "");
    unsaved.set(field.name, field.value);
  }
  if (unsaved.size && (kept.path !== liveRoot().dataset.path || kept.version !== storyVersion().value)) {
    theirVersion = storyVersion().value;
    part("clash").hidden = false;
    return;
  }
  stash();
  saveSoon(0);
}
if (part("decide")) unstash();
