// For the pages of campaigns and episodes:
//   data-busy="…"   a form that waits for a forum says so on its button
//   data-progress   an element with an id is fetched again, until it comes without the attribute
//   data-preview="id" a GET form shows that element of its answer as it is filled in
//   data-lines      a text area gets line numbers
//   data-all="name" a checkbox ticks all those of that name
on("submit", "form[data-busy]", (form, { submitter: button }) => {
  if (!button) return;
  const label = button.textContent;
  setTimeout(() => Object.assign(button, { textContent: form.dataset.busy, disabled: true })); // once it has been sent
  addEventListener("pageshow", () => Object.assign(button, { textContent: label, disabled: false }), { once: true });
});

async function fetchElement(address, id) {
  const page = await fetch(address).then((answer) => answer.text()).catch(() => "");
  return new DOMParser().parseFromString(page, "text/html").getElementById(id);
}

async function keepFresh(element) {
  while (element.matches("[data-progress]")) {
    await new Promise((resume) => setTimeout(resume, 1500));
    const fresh = await fetchElement(location.href, element.id);
    if (!fresh) continue;
    element.replaceChildren(...fresh.childNodes);
    element.toggleAttribute("data-progress", fresh.hasAttribute("data-progress"));
  }
}
all("[data-progress]").forEach(keepFresh);

for (const form of all("form[data-preview]")) {
  let timer;
  const address = () => form.getAttribute("action") + "?" + new URLSearchParams(new FormData(form));
  const preview = async () => {
    const asked = address();
    const fresh = await fetchElement(asked, form.dataset.preview);
    if (asked !== address()) return;
    if (!fresh) return showError(document.body.dataset.offline);
    document.getElementById(form.dataset.preview).replaceChildren(...fresh.childNodes);
    history.replaceState(null, "", asked);
  };
  form.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    if (!target.matches("[data-submit]")) timer = setTimeout(preview, 250);
  });
}

for (const area of all("textarea[data-lines]")) {
  const frame = Object.assign(document.createElement("div"), { className: "numbered" });
  const numbers = Object.assign(document.createElement("pre"), { ariaHidden: "true" });
  area.replaceWith(frame);
  frame.append(numbers, area);
  const count = () => (numbers.textContent = area.value.split("\n").map((_, i) => i + 1).join("\n") + "\n\n\n");
  area.addEventListener("input", count);
  area.addEventListener("scroll", () => (numbers.scrollTop = area.scrollTop));
  count();
}

// A sheet's form shows what each open episode will have: a number that is changed, and otherwise its own.
function showEpisodeFigures() {
  for (const output of all("output[data-field]")) {
    const field = output.form.elements[output.dataset.field];
    const typed = field?.value.trim() || field?.placeholder || "0";
    output.value = !field || typed === output.dataset.sheet ? output.dataset.now : typed;
  }
}
on("input", "form", showEpisodeFigures);
showEpisodeFigures();

on("change", "[data-all]", (box) => all(`[name="${box.dataset.all}"]`, box.form).forEach((one) => (one.checked = box.checked)));

if (location.hash === "#from-post") document.getElementById("from-post")?.setAttribute("open", "");
