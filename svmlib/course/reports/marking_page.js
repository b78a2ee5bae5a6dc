// If Chromium is asked for localStorage before it has registered the page, the tab gets an empty
// store that keeps nothing, and no error. Any answer from the browser shows that it is ready.
await navigator.locks?.query().catch(() => {});

const byId = (id) => document.getElementById(id);
const { about, questions, answers } = JSON.parse(byId("data").textContent);
const REUSE_KEYS = [..."qwerty"];
const PREFIX = `svmcourse/${about.assignment}/${about.marker}/`;

function load(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

let isStored = true;
function store(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    isStored = false;
    byId("warning").textContent = "This browser keeps nothing. Download your marks before you close the tab.";
  }
}

// A mark's time is 0 until Enter confirms it. After that, each change counts at once.
function restore(answer) {
  const [kept, given] = [load(answer.key), answer.given];
  const blank = { score: null, ticks: [], comment: "", time: 0 };
  answer.mark = kept && kept.time >= (given?.time ?? 0) ? kept : { ...blank, ...given };
}
answers.forEach(restore);

const waits = (answer) => !answer.mark.time && !answer.isDone;
let index = Math.max(0, answers.findIndex(waits));
let reusable = [];
const current = () => answers[index];
const question = () => questions[current().question];

function change(fields, confirms = false) {
  const { mark, key } = current();
  Object.assign(mark, fields);
  if (mark.time || confirms) mark.time = Math.max(Date.now(), mark.time + 1);
  store(key, mark);
  showStatus();
}

function element(tag, fields, ...children) {
  const made = Object.assign(document.createElement(tag), fields);
  made.append(...children);
  return made;
}

function showStatus() {
  const left = answers.filter(waits).length;
  const isSent = answers.every(({ mark, given }) => mark.time <= Math.max(load("downloaded"), given?.time ?? 0));
  const last = isSent ? " Send the downloaded file to the instructor." : " Press D to download your marks.";
  byId("progress").textContent = `${answers.length - left} of ${answers.length} marked.${left ? "" : last}`;
  const { mark, isDone } = current();
  const state = mark.time ? `: you gave ${mark.score}` : isDone ? ": someone else has marked it" : "";
  byId("position").textContent = `Answer ${index + 1}${state}`;
}

function show() {
  const { mark, html, text, flags, pictures, elsewhere } = current();
  // All this HTML was typeset when the page was made, with the writer's own markup escaped.
  byId("asked").innerHTML = question().html;
  byId("notes").innerHTML = question().notes;
  byId("answer").innerHTML = html;
  byId("typed").textContent = text;
  byId("elsewhere").textContent = elsewhere;
  byId("flags").textContent = flags.length
    ? `From the grader: ${flags.join("; ")}. If you need more than is shown here, skip this answer: the instructor has the files.`
    : "";
  byId("pictures").replaceChildren(...pictures.map((src) => element("img", { src, alt: "The student's picture" })));
  byId("items").replaceChildren(
    ...question().items.map((item, number) =>
      element(
        "label",
        {},
        element("kbd", {}, number < 9 ? number + 1 : "Tab"),
        element("input", { type: "checkbox", checked: mark.ticks.includes(item.label), onchange: tick }),
        element("div", { innerHTML: item.html }),
        element("small", {}, `+${+item.points.toFixed(2)}`),
      ),
    ),
  );
  byId("maximum").textContent = byId("points").max = question().maximum;
  byId("points").value = mark.score ?? (question().items.length ? 0 : "");
  byId("comment").value = mark.comment;
  showReusable();
  showStatus();
}

// A comment keeps its key for as long as it is among the six that were last used.
function showReusable() {
  const used = answers.filter((one) => one.question === current().question && one.mark.time);
  used.sort((a, b) => b.mark.time - a.mark.time);
  const texts = [...new Set(used.flatMap((one) => one.mark.comment.trim().split(/\n\n+/)))].filter(Boolean);
  const latest = texts.slice(0, REUSE_KEYS.length);
  const fresh = latest.filter((text) => !reusable.includes(text));
  const kept = reusable.map((text) => (latest.includes(text) ? text : fresh.shift())).filter(Boolean);
  reusable = [...kept, ...fresh];
  byId("reuse").replaceChildren(
    ...[...reusable, ...texts.slice(REUSE_KEYS.length)].map((text, number) => {
      const key = number < REUSE_KEYS.length ? [element("kbd", {}, REUSE_KEYS[number].toUpperCase()), " "] : [];
      return element("button", { title: text, onclick: () => reuse(text) }, ...key, text);
    }),
  );
}

function tick() {
  const boxes = byId("items").querySelectorAll("input");
  const ticked = question().items.filter((_, number) => boxes[number].checked);
  const sum = ticked.reduce((total, item) => total + item.points, 0);
  const score = Math.min(question().maximum, +sum.toFixed(2));
  byId("points").value = score;
  change({ ticks: ticked.map((item) => item.label), score });
}

function reuse(text) {
  const parts = byId("comment").value.trim().split(/\n\n+/).filter(Boolean);
  const toggled = parts.includes(text) ? parts.filter((part) => part !== text) : [...parts, text];
  change({ comment: (byId("comment").value = toggled.join("\n\n")) });
}

function go(to) {
  index = (to + answers.length) % answers.length;
  document.activeElement.blur();
  show();
  scrollTo(0, 0);
}

function confirmAndGoOn() {
  if (!byId("points").reportValidity()) return;
  if (!current().mark.time) change({ score: byId("points").valueAsNumber }, true);
  const next = answers.findIndex((answer, at) => at > index && waits(answer));
  const waiting = next < 0 ? answers.findIndex(waits) : next;
  go(waiting < 0 ? index : waiting);
}

function download() {
  const marker = byId("marker").value.trim() || about.marker;
  // Whoever takes over a page does not sign the marks that came with it.
  const isOwn = ({ mark, given }) => mark.time && (marker === about.marker || mark.time !== given?.time);
  const marks = answers.filter(isOwn).map(({ key, basis, mark }) => ({ key, basis, ...mark }));
  const file = new Blob([JSON.stringify({ ...about, marker, marks })], { type: "application/json" });
  element("a", { href: URL.createObjectURL(file), download: `${about.assignment}-${marker}.json` }).click();
  store("downloaded", Math.max(0, ...marks.map((mark) => mark.time)));
  showStatus();
}

const actions = {
  Enter: confirmAndGoOn,
  ArrowLeft: () => go(index - 1),
  ArrowRight: () => go(index + 1),
  c: () => byId("comment").focus(),
  p: () => (byId("points").focus(), byId("points").select()),
  d: download,
};
REUSE_KEYS.forEach((key, number) => (actions[key] = () => reusable[number] && reuse(reusable[number])));

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const { target, key } = event;
  if (key === "Escape" || (key === "Enter" && target.id === "marker")) return target.blur();
  if (key === "Enter" && (event.shiftKey || target.matches("button:focus-visible, summary:focus-visible"))) return;
  if (key !== "Enter" && target.matches("textarea, input:not([type=checkbox])")) return;
  // By position too: on a French keyboard the digits need Shift.
  const digit = /^[1-9]$/.test(key) ? key : event.code.match(/^Digit([1-9])$/)?.[1];
  const box = byId("items").querySelectorAll("input")[digit - 1];
  const action = box ? () => box.click() : (actions[key] ?? actions[key.toLowerCase()]);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) action(); // A held Enter would give zeros.
});
// After a click, Enter must still mean "go on".
addEventListener("click", (event) => event.detail && event.target.closest("button, summary")?.blur());
addEventListener("storage", () => (answers.forEach(restore), show())); // From another tab.
addEventListener("beforeunload", (event) => isStored || event.preventDefault());
byId("points").oninput = ({ target }) => target.validity.valid && change({ score: target.valueAsNumber });
byId("comment").oninput = ({ target }) => change({ comment: target.value });
byId("marker").value = load("marker") ?? about.marker;
byId("marker").oninput = ({ target }) => store("marker", target.value);
byId("back").onclick = actions.ArrowLeft;
byId("skip").onclick = actions.ArrowRight;
byId("next").onclick = confirmAndGoOn;
byId("download").onclick = download;
show();
