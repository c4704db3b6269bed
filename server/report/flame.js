// Widening a frame of the flame graph, and leading from it to the source.

const flame = document.getElementById("flame");
const chosen = document.getElementById("chosen");

/** @param {HTMLButtonElement} frame */
function widen(frame) {
  for (const wide of document.querySelectorAll("#flame .wide")) wide.classList.remove("wide");
  for (let call = frame.parentElement; call && call !== flame; call = call.parentElement) {
    call.classList.add("wide");
  }
  const address = frame.dataset.source;
  const link = Object.assign(document.createElement("a"), { href: address, textContent: "Source" });
  chosen?.replaceChildren(`${frame.title} `, address ? link : "");
}

flame?.addEventListener("click", (event) => {
  if (event.target instanceof HTMLButtonElement) widen(event.target);
});
