// What every page can ask for. The scripts are joined into one module, and no form needs them.
//   data-copy="#id"   a button copies that element's text
//   data-confirm="…"  a form or a button asks first
//   data-submit       a field sends its form when it changes, by the button that it names if it does
//   data-keep         what is typed in a field outlasts a change of language
document.documentElement.classList.add("scripted");

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

function showError(text) {
  const note = Object.assign(document.createElement("p"), { className: "note bad refusal", role: "alert", textContent: text });
  document.getElementById("messages").replaceChildren(note);
}

async function copyText(source) {
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    return true;
  } catch {
    // There is no clipboard on plain HTTP; what is selected can still be copied.
    source.closest("details")?.setAttribute("open", "");
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

function sayCopied(button) {
  const label = button.textContent;
  if (label === document.body.dataset.copied) return;
  button.textContent = document.body.dataset.copied;
  setTimeout(() => (button.textContent = label), 2000);
}

on("click", "[data-copy]", async (button) => {
  if (await copyText(document.querySelector(button.dataset.copy))) sayCopied(button);
});

// The second of two quick taps on a form's button must not press what has come in its place.
addEventListener("click", (event) => {
  if (event.pointerType !== "touch") return;
  const tap = { x: event.screenX, y: event.screenY, time: Date.now(), on: event.target.closest("button")?.textContent };
  const last = JSON.parse(sessionStorage.tap ?? "{}");
  // Nobody reads a new button and means it in under a second.
  if (tap.time - last.time < (tap.on === last.on ? 500 : 1000) && Math.hypot(tap.x - last.x, tap.y - last.y) < 30) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest("button")?.form) sessionStorage.tap = JSON.stringify(tap);
}, true);

on("submit", "form", (form, event) => {
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

on("change", "[data-submit]", (field) => field.form.requestSubmit(field.dataset.submit ? document.querySelector(field.dataset.submit) : undefined));

on("click", "a[href^='/language/']", (link) => {
  const address = new URL(link.href);
  const back = new URL(address.searchParams.get("back"), location);
  for (const field of all("[data-keep]")) back.searchParams.set(field.name, field.value);
  address.searchParams.set("back", back.pathname + back.search);
  link.href = address;
});

on("click", "#messages .note", (note) => getSelection().isCollapsed && note.remove());
for (const flash of all("#messages .flash")) setTimeout(() => flash.remove(), 8000);
