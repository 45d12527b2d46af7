// Keyboard shortcuts. They go by the key's place, so that they work in a Russian layout too.

function moveStop(step) {
  const stops = all("[data-stop]").filter((stop) => stop.checkVisibility?.() ?? true);
  const now = stops.indexOf(document.activeElement.closest("[data-stop]"));
  const next = stops[now < 0 ? 0 : now + step];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

// pressKey presses what bears the key: in the post that the GM is at, or else the first on the page.
function pressKey(code) {
  const selector = `[data-key="${CSS.escape(code)}"]`;
  const stop = document.activeElement.closest(".step");
  const target = stop?.querySelector(selector) ?? document.querySelector(stop ? `${selector}:not(.step *)` : selector);
  target?.click();
  if (target?.matches("details[open] > summary")) target.parentElement.querySelector("textarea:only-of-type, input:not([type]), button")?.focus();
  return target;
}

on("click", "[data-keys]", () => document.getElementById("keys").showModal());

document.addEventListener("keydown", (event) => {
  const keys = document.getElementById("keys");
  if (!keys || keys.open || event.altKey || event.isComposing) return;
  const field = event.target.closest?.("input, textarea:not([readonly]), select");
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    if (field && !field.matches("[data-story]")) field.form?.requestSubmit();
    else if (!event.repeat) document.getElementById("approve")?.click();
  } else if (event.key === "Escape" && field) {
    (field.closest("[data-stop]") ?? document.body).focus({ preventScroll: true });
    field.blur();
  } else if (field || event.ctrlKey || event.metaKey) {
    return;
  } else if (event.key === "?") {
    keys.showModal();
  } else if (event.code === "KeyJ" || event.code === "KeyK") {
    moveStop(event.code === "KeyJ" ? 1 : -1);
  } else if (event.code === "KeyS") {
    document.getElementById("opening")?.focus();
  } else if (!pressKey(event.code)) {
    return;
  }
  event.preventDefault();
});
