// Brings a page up to date in place, so that focus, scroll, unfolded panels and typed text stay.

const kindOf = (node) => [node.nodeName, node.getAttribute?.("id"), node.getAttribute?.("name"), node.classList?.[0]].join();

function morph(node, next) {
  if (node.isEqualNode(next)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== next.nodeValue) node.nodeValue = next.nodeValue;
    return;
  }
  for (const { name } of [...node.attributes]) {
    if (name !== "open" && name !== "style" && !next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  let cursor = node.firstChild;
  for (const wanted of [...next.childNodes]) {
    const match = findMatch(cursor, wanted);
    if (!match) {
      node.insertBefore(document.importNode(wanted, true), cursor);
      continue;
    }
    removeFrom(cursor, match);
    morph(match, wanted);
    cursor = match.nextSibling;
  }
  removeFrom(cursor, null);
}

// Only an element with an id is looked for beyond others that hold something worth keeping.
function findMatch(cursor, wanted) {
  for (let node = cursor; node; node = node.nextSibling) {
    if (kindOf(node) === kindOf(wanted)) return node;
    if (wanted.nodeType !== Node.ELEMENT_NODE) return null;
    if (!wanted.hasAttribute("id") && (node.matches?.("[id]") || node.querySelector?.("[id], [name]"))) return null;
  }
  return null;
}

function removeFrom(node, end) {
  while (node !== end) {
    const gone = node;
    node = node.nextSibling;
    gone.remove();
  }
}

// morphMain keeps what the GM last touched, or the nearest thing around it, where it is on the screen.
function morphMain(page, touched) {
  const anchors = [];
  for (let node = touched; node && node.nodeName !== "MAIN"; node = node.parentElement) {
    if (!node.closest(".bar")) anchors.push([node, node.getBoundingClientRect().top]);
  }
  const focused = document.activeElement;
  morph(document.querySelector("main"), page.querySelector("main"));
  morph(document.querySelector(".top"), page.querySelector(".top"));
  document.title = page.title;
  const [anchor, top] = anchors.find(([node]) => node.isConnected && node.getClientRects().length) ?? [];
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - top);
  if (!focused.isConnected) anchor?.closest("[data-stop]")?.focus({ preventScroll: true });
}
