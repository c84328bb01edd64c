// One search: its picture, its steps or flowchart, its tables and its narration.

const ROWS = 14; // of a table that is too long to list
const LISTED = 40;

class Table {
  constructor(data, words, pane) {
    Object.assign(this, { data, words });
    this.heading = element("b");
    this.body = element("tbody");
    this.rest = div("rest");
    const head = element("tr", {}, ...data.columns.map((name) => element("th", {}, name)));
    const table = element("table", {}, element("thead", {}, head), this.body);
    this.order = element("span", {}, data.newestFirst ? words.newest : "");
    const caption = div("caption", this.heading, this.order);
    this.root = div("table", caption, div("rows", table, this.rest));
    const nodeAt = (event) => event.target.closest("tr")?.node;
    this.body.addEventListener("pointerover", (event) => pane.picture.point(nodeAt(event)));
    this.body.addEventListener("pointerleave", () => pane.picture.point());
    this.body.addEventListener("click", (event) => pane.onpick?.((node) => node === nodeAt(event)));
  }

  show(frame, current, alphabetical) {
    const { since, until, cells, node, columns, title } = this.data;
    let rows = [];
    let length = 0;
    for (let row = 0; row < since.length; row++) {
      if (since[row] <= frame && frame < until[row] && length++ < LISTED) rows.push(row);
    }
    if (length > LISTED) rows = rows.slice(0, ROWS);
    if (alphabetical) {
      rows.sort((a, b) => cells[a][0].localeCompare(cells[b][0]));
      setText(this.order, this.words.unordered);
    }
    while (this.body.rows.length > rows.length) this.body.lastChild.remove();
    rows.forEach((row, index) => {
      const line = this.body.rows[index] ?? this.body.appendChild(element("tr", {}, ...columns.map(() => element("td"))));
      cells[row].forEach((text, column) => setText(line.cells[column], text));
      line.node = node[row];
      line.classList.toggle("ai-lit", node[row] === current);
    });
    setText(this.heading, `${title} (${length.toLocaleString("en")})`);
    setText(this.rest, length > rows.length ? fill(this.words.more, { count: length - rows.length }) : "");
  }
}

class Pane {
  // A `bare` pane has no steps and no tables, so that two fit side by side.
  constructor(data, words, { bare = false, onpick = null } = {}) {
    Object.assign(this, { data, words, onpick });
    this.pictures = {};
    this.stage = div("stage");
    this.legend = div("legend");
    this.narration = element("div", { class: "ai-narration", "aria-live": "polite" });
    this.tables = bare ? [] : data.tables.map((table) => new Table(table, words, this));
    this.steps = element("ol", {}, ...data.steps.map((step) => element("li", {}, step)));
    this.method = div("method", this.steps);
    const views = Object.keys(data.views);
    const tools = div(
      "tools",
      element("b", { title: data.title }, data.title),
      views.length > 1 ? tabs(views, words, data.view, (view) => this.choose(view)) : null,
      button("zoom_out", words, () => this.picture.zoom(0.8)),
      button("zoom_in", words, () => this.picture.zoom(1.25)),
      button("fit", words, () => this.picture.zoom()),
      bare ? null : button("wide", words, (event) => (event.target.ariaPressed = this.root.classList.toggle("ai-wide"))),
      data.flowchart && !bare ? tabs(["steps", "flowchart"], words, "steps", (how) => this.explain(how)) : null,
    );
    this.side = bare ? null : div("side", this.method, div("tables", ...this.tables.map((table) => table.root)));
    this.root = div("pane", tools, div("body", div("left", this.stage, this.legend), this.side), this.narration);
    this.choose(data.view);
  }

  choose(view) {
    this.picture = this.pictures[view] ??= new Picture(this.data.views[view], this.onpick);
    this.stage.replaceChildren(this.picture.root);
    this.legend.textContent = this.picture.data.legend;
    if (this.shown) this.show(...this.shown);
  }

  explain(how) {
    this.flowchart = how === "flowchart" ? (this.pictures.flowchart ??= new Picture(this.data.flowchart)) : null;
    this.method.replaceChildren(this.flowchart?.root ?? this.steps);
    this.side.classList.toggle("ai-charted", how === "flowchart");
    this.show(...this.shown);
  }

  showFrame(frame) {
    const { step, text, node } = this.data.frames;
    this.show(frame, step[frame], text[frame], node[frame]);
  }

  show(frame, step, text, node) {
    text ??= this.data.frames.text.slice(frame - 1, frame + 1).join(this.words.space);
    this.shown = [frame, step, text, node];
    this.picture.show(frame, node);
    this.tables.forEach((table, index) => table.show(frame, node, this.hidesOrder && index === 0));
    [...this.steps.children].forEach((item, index) => item.classList.toggle("ai-lit", index + 1 === step));
    setText(this.narration, text);
    // The flowchart's boxes are its start, steps 1 to 5, the two halves of step 6, and its two ends.
    const end = frame === this.data.frames.step.length - 1 && { cutoff: 8, unsolvable: 8, solved: 9 }[this.data.status];
    this.flowchart?.show(0, end || step, !end && step === 6 && 7);
    this.flowchart?.follow();
    this.picture.follow();
  }

  close() {
    Object.values(this.pictures).forEach((picture) => picture.sizer.disconnect());
  }
}
