// An explorer on the page: controls, picture, numbers and tip.

const GONE = "The kernel has stopped or restarted. To bring this back, run the cells from the top.";
const SILENT =
  "The kernel is not answering. If no cell is running, it has stopped: run the cells from the top.";

// Tells the link when the reader is at the explorer, and at which control.
function watchInterest(root, link) {
  let hovering = false;
  const attend = ({ target }) => {
    const field = target.closest("[data-field]")?.dataset.field ?? -1;
    if (link.interest?.field !== Number(field)) link.attend({ field: Number(field) });
  };
  root.addEventListener("focusin", attend);
  root.addEventListener("keydown", attend, true);
  // A page that scrolls under a resting mouse gives pointerover, but no pointermove.
  for (const type of ["pointermove", "pointerdown"]) {
    root.addEventListener(type, (event) => {
      hovering = true;
      attend(event);
    });
  }
  root.addEventListener("pointerleave", ({ pointerType }) => {
    hovering = false;
    if (pointerType === "mouse" && !root.contains(document.activeElement)) link.attend(null);
  });
  const leave = ({ target }) => {
    if (link.interest && !hovering && !root.contains(target)) link.attend(null);
  };
  document.addEventListener("focusin", leave);
  return () => document.removeEventListener("focusin", leave);
}

function render(link, el) {
  const { about, size, tips, pointing } = link.setup;
  const part = (name, ...children) => make("div", { className: `svm-${name}` }, ...children);
  const image = make("img", { alt: about, draggable: false });
  const picture = part("picture svm-themed", image);
  const [bar, table, readout, tip, notice] = ["controls", "table", "readout", "tip", "notice"].map(
    (name) => part(name),
  );
  const root = part("live", bar, notice, part("view", picture, table, readout), tip);
  notice.setAttribute("role", "alert");
  readout.setAttribute("role", "status");
  root.style.setProperty("--svm-width", size[0]);
  root.style.setProperty("--svm-height", size[1]);
  // On Colab the page is a frame as tall as its contents, which says nothing of the room there is.
  if (window !== window.top) root.style.setProperty("--svm-room", `${screen.availHeight - 120}px`);
  root.classList.toggle("svm-wide", size[0] > 600);
  el.append(root);

  let [remark, shown, updates] = ["", null, null];
  function say(words) {
    remark = words;
    update();
  }
  const tidy = pointing ? watchPointer(picture, image, link) : () => {};
  image.onload = tidy;

  function update() {
    if (!link.state) return;
    updates ??= link.state.fields.map((_, index) => addField(bar, link, index, say));
    for (const updateField of updates) updateField();
    const gone = el.closest(".jupyter-widgets-disconnected");
    const trouble = gone ? GONE : link.silent ? SILENT : link.state.failure;
    const words = trouble || remark;
    if (notice.textContent !== words) notice.textContent = words;
    root.classList.toggle("svm-cut-off", Boolean(trouble));
    root.setAttribute("aria-busy", !link.isCurrent);
    root.dataset.awaited = link.asked.size;
    if (link.shown === shown) return;
    shown = link.shown;
    image.src = shown.jpeg.src;
    readout.innerHTML = shown.readout; // Readout and Table escape every word.
    table.innerHTML = shown.table;
  }

  const showTip = (touch) => (tip.textContent = touch ? tips.touch : tips.mouse);
  showTip(matchMedia("(pointer: coarse)").matches);
  root.addEventListener("pointerup", ({ pointerType }) => showTip(pointerType !== "mouse"));

  const stopWatching = watchInterest(root, link);
  // The explorer's box, which also holds any ordinary widgets, exists once this view is in it.
  requestAnimationFrame(() => {
    const box = el.closest(".svm-explorer") ?? el;
    moveOnWithShiftEnter(box);
    revealIfJustRun(box);
  });
  link.listeners.add(update);
  update();
  return () => {
    link.listeners.delete(update);
    stopWatching();
  };
}

export default () => {
  let link;
  return {
    initialize: ({ model }) => void (link = new Link(model)),
    render: ({ el }) => render(link, el),
  };
};
