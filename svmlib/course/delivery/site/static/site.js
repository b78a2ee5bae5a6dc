// The explorers, guesses and questions of the course site. They need no kernel.

const all = (parent, selector) => [...parent.querySelectorAll(selector)];
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

function load(element, source) {
  return new Promise((resolve, reject) => {
    Object.assign(element, { onload: () => resolve(element), onerror: reject, src: source });
  });
}

/** Buttons of which one is pressed, as a control with a `count` of stops and an `index`. */
function setUpSwitch(field, changed = () => {}) {
  const buttons = all(field, "button");
  for (const button of buttons) {
    button.onclick = () => {
      for (const each of buttons) each.setAttribute("aria-pressed", each === button);
      changed();
    };
  }
  return { count: buttons.length, index: () => buttons.findIndex(isPressed), label() {} };
}

function setUpSlider(field, changed) {
  const input = field.querySelector("input");
  const play = field.querySelector("button");
  let run = 0;
  input.oninput = changed;
  play?.addEventListener("click", async () => {
    const mine = ++run;
    play.setAttribute("aria-pressed", !isPressed(play));
    if (!isPressed(play)) return;
    for (let step = input.value === input.max ? 0 : 1; mine === run; step = 1) {
      input.value = step && input.valueAsNumber + step;
      await Promise.all([changed(), new Promise((done) => setTimeout(done, play.dataset.interval))]);
      if (mine === run && input.value === input.max) return play.setAttribute("aria-pressed", false);
    }
  });
  return {
    count: Number(input.max) + 1,
    index: () => input.valueAsNumber,
    label(text, disabled) {
      input.setAttribute("aria-valuetext", text);
      field.querySelector(".svm-value").textContent = text;
      input.disabled = disabled;
    },
  };
}

function setUpExplorer(explorer) {
  const part = (name) => explorer.querySelector(`.svm-${name}`);
  const controls = all(explorer, ".svm-field").map((field) =>
    (field.matches(".svm-slider") ? setUpSlider : setUpSwitch)(field, show),
  );
  // Frames are in the order of nested loops over the controls.
  const position = (moved, by) =>
    controls.reduce((sum, each) => sum * each.count + each.index() + (each === moved ? by : 0), 0);
  let frames;
  let asked = 0;
  let shown = 0;

  async function show() {
    const [request, wanted] = [++asked, position()];
    try {
      frames ??= load(document.head.appendChild(document.createElement("script")), explorer.dataset.frames);
      const drawn = (await frames).frames;
      const frame = drawn[wanted];
      await load(new Image(), frame.picture);
      if (request < shown) return; // A later frame came first.
      shown = request;
      part("picture img").src = frame.picture;
      part("readout").innerHTML = frame.readout;
      part("table").innerHTML = frame.table;
      part("notice").textContent = "";
      controls.forEach((control, n) => control.label(frame.labels[n], frame.disabled[n]));
      const neighbours = controls.flatMap((each) => [-1, 1].map((by) => drawn[position(each, by)]));
      for (const next of neighbours) if (next) new Image().src = next.picture;
    } catch {
      frames = undefined;
      part("notice").textContent = "That picture did not load. Check your connection, or reload the page.";
    }
  }
}

/** On a narrow screen, a button shows a wide picture at its full size, to be scrolled sideways. */
function addEnlarge(picture) {
  const button = Object.assign(document.createElement("button"), { textContent: "Enlarge" });
  const frame = Object.assign(document.createElement("div"), { className: "svm-scroll" });
  picture.replaceWith(frame);
  frame.append(picture);
  frame.after(button);
  button.className = "svm-enlarge";
  button.onclick = () => {
    button.textContent = frame.classList.toggle("svm-large") ? "Fit to the screen" : "Enlarge";
  };
}

/** A decimal or a fraction, or else NaN. "1,000" could be two numbers. */
function readNumber(typed) {
  const terms = typed.replace(/[−–—]/g, "-").replace(/([+-]) +/g, "$1").split("/");
  const [top, bottom = 1] = terms.map((term) =>
    /^\s*$|[1-9]\d*,\d{3}\s*$/.test(term) ? NaN : Number(term.replace(",", ".")),
  );
  return terms.length <= 2 && Number.isFinite(top / bottom) ? top / bottom : NaN;
}

/** As `matches` in svmlib/quiz/question.py. */
function matches(typed, key, leeway = 1) {
  if (typeof key === "string") return typed === key;
  return Math.abs(readNumber(typed) - key) <= leeway * Math.min(0.005, 0.05 * Math.abs(key) || 0.005) + 1e-12;
}

function setUpQuestion(form) {
  const known = all(form, "[data-answer]");
  const key = (verdict) => JSON.parse(verdict.dataset.answer);
  const other = form.querySelector(".svm-other");
  const reveal = (verdict) => [...known, other].forEach((each) => (each.hidden = each !== verdict));
  form.oninput = () => reveal(null);
  form.onsubmit = (event) => {
    event.preventDefault();
    const typed = form.elements.answer.value;
    other.textContent = Number.isNaN(readNumber(typed))
      ? "Type a decimal or a fraction, such as 0.43, 3/7 or −3."
      : matches(typed, key(known[0]), 8)
        ? "✗ Not yet. That is close. Keep more digits, and round only at the end."
        : "✗ Not yet. Check your working, or take a hint.";
    reveal(known.find((verdict) => matches(typed, key(verdict))) ?? other);
  };
}

all(document, ".svm-explorer").forEach(setUpExplorer);
all(document, ".svm-guess").forEach((field) => setUpSwitch(field));
all(document, ".svm-question").forEach(setUpQuestion);
all(document, "img.svm-themed")
  .filter((picture) => picture.closest(".svm-wide") || picture.getAttribute("width") > 600)
  .forEach(addEnlarge);
