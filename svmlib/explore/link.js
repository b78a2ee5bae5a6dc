// The browser's side of view.py: it sends events, holds frames, and picks the one to show.

const MAX_BATCHES = 3; // Unanswered. Further moves wait here and are merged, so no backlog forms.
const MAX_ASKED = 5; // Frames on their way: enough to fill a slow link, too few to block it.
const MAX_FRAMES = 200;
const [STOPS_AHEAD, STOPS_BEHIND, STOPS_ASIDE] = [12, 4, 2];
const PAUSE_MS = 300; // Until the reader rests this long, only the control in hand is drawn ahead.
const PATIENCE_MS = 4000;

const urlsInUse = new FinalizationRegistry((url) => URL.revokeObjectURL(url));

class Link {
  listeners = new Set();
  frames = new Map();
  asked = new Set();
  pending = []; // Events that the kernel has not answered. Those sent have a batch number.
  batch = 0;
  shown = null;
  shownAt = -1;
  interest = null;
  direction = 1;
  silent = false;
  isResting = true;

  constructor(model) {
    this.model = model;
    this.setup = model.get("setup");
    model.on("change:state", () => this.receiveState());
    model.on("msg:custom", (frame, buffers) => this.receiveAhead(frame, buffers?.[0]));
    // ipywidgets then marks the explorer's box as disconnected, if the kernel has restarted.
    model.on("comm_live_update", () => setTimeout(() => this.notify()));
    this.receiveState();
    if (this.state && !this.shown) this.flush();
  }

  // A field's value as the reader left it, whether or not the kernel knows yet.
  value(field) {
    const entry = this.pending.findLast(({ event }) => event.field === field);
    return entry ? entry.event.value : this.state.fields[field].value;
  }

  stops() {
    return this.setup.stepped.map((field) => this.value(field));
  }

  id(stops = this.stops()) {
    return [this.state.version, ...stops].join("\n");
  }

  // Whether every unanswered event only moves a slider or a switch, so that the version holds.
  get onlyStepped() {
    return this.pending.every(({ event }) => this.setup.stepped.includes(event.field));
  }

  get isCurrent() {
    return this.onlyStepped && this.shown?.id === this.id();
  }

  // `merge` lets the event replace a like one that has not been sent. `wait` lets it be held back.
  send(event, { merge = false, wait = merge } = {}) {
    const last = this.pending.at(-1);
    if (merge && last?.merge && !last.batch && last.event.field === event.field) this.pending.pop();
    this.pending.push({ event, merge });
    this.isResting = false;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      this.isResting = true;
      this.askAhead();
    }, PAUSE_MS);
    this.pick();
    if (!wait || this.hasRoom) this.flush();
    this.update();
  }

  get hasRoom() {
    return this.batch - this.state.answered < MAX_BATCHES;
  }

  get unsent() {
    return this.pending.filter(({ batch }) => !batch);
  }

  flush() {
    const entries = this.unsent;
    const batch = ++this.batch;
    for (const entry of entries) entry.batch = batch;
    const has = this.isCurrent ? this.shown.id : null;
    this.post({ batch, has, events: entries.map(({ event }) => event) });
    this.watch();
  }

  watch() {
    this.watchdog ??= setTimeout(() => {
      this.silent = true;
      this.notify();
    }, PATIENCE_MS);
  }

  post(message) {
    try {
      this.model.send(message);
    } catch {
      this.silent = true; // Sending to a kernel that was shut down throws.
    }
  }

  heard() {
    clearTimeout(this.watchdog);
    this.watchdog = null;
    this.silent = false;
    if (this.batch > this.state.answered) this.watch();
  }

  receiveState() {
    const state = this.model.get("state");
    if (!state.fields) return;
    if (state.version !== this.state?.version) this.forget();
    this.state = state;
    this.batch = Math.max(this.batch, state.answered);
    this.pending = this.pending.filter(({ batch }) => !batch || batch > state.answered);
    this.heard();
    if (state.frame) {
      const frame = this.keep(state.frame, state.frame.jpeg);
      // It is on the way to the reader's position, unless a frame from further on is on show.
      if (state.answered >= this.shownAt) [this.shown, this.shownAt] = [frame, state.answered];
    }
    this.pick();
    if (this.unsent.length && this.hasRoom) this.flush();
    this.update();
  }

  receiveAhead(frame, jpeg) {
    if (!this.asked.delete(frame.id)) return;
    if (jpeg) this.keep(frame, jpeg);
    else this.frames.set(frame.id, null); // The kernel will not draw this one ahead.
    this.heard();
    this.pick();
    this.update();
  }

  keep(frame, jpeg) {
    if (this.frames.size >= MAX_FRAMES) this.frames.delete(this.frames.keys().next().value);
    const url = URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" }));
    // While this image lives, the browser can show its address without loading it again.
    const kept = { ...frame, jpeg: Object.assign(new Image(), { src: url }) };
    urlsInUse.register(kept, url);
    this.frames.set(frame.id, kept);
    return kept;
  }

  forget() {
    this.frames.clear();
    this.asked.clear();
  }

  pick() {
    const frame = this.onlyStepped && this.frames.get(this.id());
    if (frame) [this.shown, this.shownAt] = [frame, this.batch + (this.unsent.length ? 1 : 0)];
  }

  // `interest` is { field } while the reader is at the explorer, and null once they have left.
  // Frames are dropped then, since a cell may change what `draw` reads.
  attend(interest) {
    this.interest = interest;
    if (!interest) this.forget();
    else if (this.state && this.isCurrent) this.frames.set(this.shown.id, this.shown);
    this.update();
  }

  // The positions that the reader may go to next, likeliest first.
  nearby() {
    const here = this.stops();
    const found = this.setup.stepped.flatMap((field, place) => {
      const { stops, disabled, visibility } = this.state.fields[field];
      const inHand = field === this.interest.field;
      if (!inHand && !this.isResting) return [];
      const [ahead, behind] = inHand ? [STOPS_AHEAD, STOPS_BEHIND] : [STOPS_ASIDE, STOPS_ASIDE];
      const at = stops.indexOf(here[place]);
      return stops.flatMap((stop, index) => {
        const steps = (index - at) * this.direction;
        const rank = steps > 0 ? steps / ahead : -steps / behind;
        if (disabled || visibility === "hidden" || !steps || rank > 1) return [];
        return { rank, stops: here.map((each, other) => (other === place ? stop : each)) };
      });
    });
    return found.sort((a, b) => a.rank - b.rank).map(({ stops }) => stops);
  }

  askAhead() {
    if (!this.state || !this.interest || this.dragging || !this.onlyStepped) return;
    const ahead = this.nearby()
      .filter((stops) => !this.frames.has(this.id(stops)) && !this.asked.has(this.id(stops)))
      .slice(0, MAX_ASKED - this.asked.size);
    for (const stops of ahead) this.asked.add(this.id(stops));
    if (ahead.length) this.post({ version: this.state.version, ahead });
  }

  update() {
    this.askAhead();
    this.notify();
  }

  notify() {
    for (const listener of this.listeners) listener();
  }
}
