// A link with data-picture copies the PNG that it leads to. Plain HTTP has no clipboard, so there the picture is
// shown, with the attribute's words on how to copy it by hand.

function showPicture(link) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const dialog = make("dialog", { className: "picture", onclose: () => dialog.remove() });
  dialog.append(
    make("p", { textContent: link.dataset.picture }),
    make("button", { textContent: link.dataset.close, onclick: () => dialog.close() }),
    // A page reuses an image that it has seen at the same address, though the round has changed.
    make("img", { src: `${link.href}&at=${Date.now()}`, alt: "" }),
  );
  document.body.append(dialog);
  dialog.showModal();
}

on("click", "a[data-picture]", async (link, event) => {
  event.preventDefault();
  try {
    // Safari wants the write to begin within the click, so it is handed a promise.
    await navigator.clipboard.write([new ClipboardItem({ "image/png": fetch(link.href).then((answer) => answer.blob()) })]);
    sayCopied(link);
  } catch {
    showPicture(link);
  }
});
