// Within [data-live], forms and a[data-live] change the page without leaving it.
// Requests go one at a time, so that each carries the version that the one before left.

let requests = Promise.resolve();
const inTurn = (work) => (requests = requests.then(work, work));

const liveRoot = () => document.querySelector("div[data-live]");
// updates counts the pages shown, and refusals the changes that did not go through.
let updates = 0;
let refusals = 0;

// ask never throws. What is no page of the desk comes back as its words, in error.
async function ask(address, body) {
  try {
    const response = await fetch(address, { method: body ? "POST" : "GET", body, headers: { "Arbiter-Live": "1" }, signal: AbortSignal.timeout(30000) });
    if (response.headers.get("Content-Type") === "application/json") return { data: await response.json() };
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const error = page.querySelector(".refusal")?.textContent ?? document.body.dataset.offline;
    return { page: page.querySelector("div[data-live], [data-refresh]") && page, ok: response.ok, signedOut: page.querySelector('form[action="/login"]'), error };
  } catch {
    return { error: document.body.dataset.offline };
  }
}

function showPage(page, touched) {
  const before = liveRoot()?.dataset.state;
  const wasStale = document.getElementById("stale");
  keepingStory(() => morphMain(page, touched));
  updates++;
  const root = liveRoot();
  if (root) history.replaceState(null, "", root.dataset.path);
  if (root?.dataset.state !== before) scrollTo(0, 0);
  if (!wasStale && document.getElementById("stale")) showEditFirst();
  showMoveHelp();
}

// The second tap of a pair must not accept an edit that the first has only just brought up.
function showEditFirst() {
  document.querySelector(".step.changed")?.scrollIntoView({ block: "center" });
  const approve = document.getElementById("approve");
  approve.disabled = true;
  setTimeout(() => (approve.disabled = false), 1500);
}

// visit shows the page at an address, unless that would take away words that are not saved.
async function visit(address, body, touched, sent) {
  const answer = await ask(address, body);
  if (answer.signedOut) location.reload();
  if (!answer.ok) refusals++;
  if (!answer.page) return showError(answer.error);
  if (unsaved.size && !answer.page.getElementById("decide")) return showError(answer.ok ? document.getElementById("unsaved").innerText : answer.error);
  if (answer.ok && sent?.getAttribute("id") !== "decide") sent?.reset();
  showPage(answer.page, touched);
}

on("submit", "div[data-live] form[method=post]", (form, event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const button = event.submitter;
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const deciding = form.getAttribute("id") === "decide";
  // The narration goes ahead on its own.
  const body = new URLSearchParams(deciding ? { once: form.elements.once.value } : new FormData(form, button));
  const clicked = { updates, refusals, root: liveRoot(), version: liveRoot().dataset.version };
  clicked.root.setAttribute("aria-busy", "true");
  inTurn(async () => {
    const saved = await saveStory();
    // A click that waited behind a refusal, or behind a decision, was made on a page that is gone.
    if (clicked.refusals === refusals && clicked.root.isConnected && (saved || !deciding)) {
      const version = deciding && clicked.updates !== updates ? clicked.version : liveRoot().dataset.version;
      if (version) body.set("version", version);
      await visit(address, body, button ?? form, form);
    }
    clicked.root.removeAttribute("aria-busy");
  });
});

on("click", "a[data-live]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { href, hash } = link;
  inTurn(async () => {
    await saveStory();
    await visit(href, null, link);
    const opened = hash && document.getElementById(hash.slice(1));
    if (!opened) return;
    opened.scrollIntoView({ block: "nearest" });
    opened.querySelector("select, textarea")?.focus({ preventScroll: true });
  });
});

// The queue and an approved reply follow the forum by themselves. An open draft
// only says that it has changed: the GM must not approve what moved under their eyes.
async function checkForNews() {
  if (document.hidden) return;
  const root = liveRoot();
  if (document.querySelector("[data-refresh]")) {
    const { page, ok } = await ask(location.href);
    if (page && ok && getSelection().isCollapsed) showPage(page, document.activeElement);
  } else if (root?.dataset.version) {
    const { data } = await ask(root.dataset.path + "/version");
    if (data !== undefined && String(data) !== root.dataset.version) document.getElementById("outdated").hidden = false;
  }
}
setInterval(() => inTurn(checkForNews), 15000);
document.addEventListener("visibilitychange", () => inTurn(checkForNews));

// The form for a new action offers what the rulebook allows after the chosen move.
function showMoveHelp() {
  const move = document.querySelector("[data-moves]")?.selectedOptions[0];
  if (!move) return;
  const about = Object.assign(document.createElement("small"), { textContent: move.dataset.about });
  const clauses = Object.assign(document.createElement("div"), { className: "row" });
  for (const clause of move.dataset.clauses?.split("\n").filter(Boolean) ?? []) {
    clauses.append(Object.assign(document.createElement("button"), { type: "button", className: "term", textContent: clause }));
  }
  document.getElementById("move-help").replaceChildren(about, clauses);
}
on("change", "[data-moves]", showMoveHelp);
on("click", "#move-help button", (button) => {
  const text = button.form.elements.text;
  text.value = [text.value.replace(/[;\s]+$/, ""), button.textContent].filter(Boolean).join("; ");
  text.focus();
});
showMoveHelp();
