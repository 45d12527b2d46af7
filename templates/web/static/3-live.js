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

// readAddress is the open draft's, with how far the GM has read it, so that no reload passes a change for seen.
function readAddress(address = liveRoot().dataset.path, seen = liveRoot().dataset.seen) {
  const url = new URL(address, location);
  if (seen !== undefined) url.searchParams.set("seen", seen);
  return url;
}
if (liveRoot()?.dataset.seen) history.replaceState(null, "", readAddress(location.href));

function showPage(page, touched) {
  const before = liveRoot()?.dataset.state;
  const known = new Set(all(".unread, .action, .stray, .lesson"));
  const wasUnread = document.getElementById("unread");
  keepingStory(() => morphMain(page, touched));
  updates++;
  if (liveRoot()) history.replaceState(null, "", readAddress());
  showMoveHelp();
  if (liveRoot()?.dataset.state !== before) return scrollTo(0, 0);
  const news = (!wasUnread && document.querySelector(".step.changed.unread, .unread")) || all(".stray, .action, .lesson").find((one) => !known.has(one));
  news?.scrollIntoView({ block: news.offsetHeight > innerHeight / 2 ? "start" : "center" });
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
  const withStory = form.getAttribute("id") === "decide";
  const deciding = withStory && !button?.name;
  // The narration goes ahead on its own.
  const body = new URLSearchParams(withStory ? { once: form.elements.once.value } : new FormData(form, button));
  if (withStory && button?.name) body.set(button.name, button.value);
  const clicked = { updates, refusals, root: liveRoot(), version: liveRoot().dataset.version };
  clicked.root.setAttribute("aria-busy", "true");
  inTurn(async () => {
    const saved = await saveStory();
    // A click that waited behind a refusal, or behind a decision, was made on a page that is gone.
    if (clicked.refusals === refusals && clicked.root.isConnected && (saved || !deciding)) {
      const { version, seen } = liveRoot().dataset;
      const asShown = (deciding || form.matches("[data-as-shown]")) && clicked.updates !== updates;
      if (version) body.set("version", asShown ? clicked.version : version);
      if (seen !== version) body.set("seen", seen);
      await visit(address, body, button ?? form, form);
    }
    clicked.root.removeAttribute("aria-busy");
  });
});

on("click", "a[data-live]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { href, hash } = link;
  const shown = updates;
  inTurn(async () => {
    await saveStory();
    // Only the page that the GM was looking at can be called seen.
    const { version, seen } = liveRoot().dataset;
    await visit(readAddress(href, link.matches("[data-seen]") && shown === updates ? version : seen), null, link);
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
    const { page, ok } = await ask(location.pathname + location.search);
    if (page && ok && getSelection().isCollapsed) showPage(page, document.activeElement);
  } else if (root?.dataset.version) {
    const { data } = await ask(root.dataset.path + "/version");
    if (data !== undefined && String(data) !== root.dataset.version) document.getElementById("outdated").hidden = false;
  }
}
setInterval(() => inTurn(checkForNews), 15000);
// What the GM has just done may have sent Arbiter to the forum, so its news comes sooner.
if (document.querySelector(".flash") && document.querySelector("[data-refresh]")) for (const wait of [3000, 8000]) setTimeout(() => inTurn(checkForNews), wait);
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
