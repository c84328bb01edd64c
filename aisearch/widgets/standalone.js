// With no kernel, a small stand-in takes the place of the widget's model.

function bringToLife() {
  for (const el of document.querySelectorAll("[data-aisearch]")) {
    const binary = atob(el.dataset.aisearch);
    const state = { data: new Uint8Array(binary.length), step: +el.dataset.step };
    for (let i = 0; i < binary.length; i++) state.data[i] = binary.charCodeAt(i);
    const model = { get: (name) => state[name], set: (name, value) => (state[name] = value), on() {}, off() {}, save_changes() {} };
    el.removeAttribute("data-aisearch");
    el.replaceChildren();
    render({ model, el });
    if (el.parentNode === document.body) el.firstChild.focus({ preventScroll: true }); // it is the whole page
  }
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", bringToLife);
else bringToLife();
