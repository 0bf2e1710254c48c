// Text from a result only ever reaches the page as a text node. The address holds the whole view.
const data = JSON.parse(document.getElementById("data").textContent);
const form = document.getElementById("filters");
const boxes = [...document.querySelectorAll("[name=outcome]")];
const ORDER = ["error", "failed", "known", "warned", "unsupported", "passed"];
const FIELDS = ["client", "target", "model", "family"];
const PAGE = 25;
const KINDS = {
  baseline: ["Baseline", "It no longer matches the run."],
  fault: ["Faults", "The client's own mistakes, worst first."],
  guard: ["Missing guards", "The provider rejects the caller's input, and the client passes it on."],
  advice: ["Advice", "Disputed rules and good manners."],
};

const results = data.rows.map((row) => {
  const [name, variant, outcome, client, target, model, rerun] = row.slice(0, -1).map((n) => data.strings[n]);
  const [id, family] = [name + variant, name.split("/")[0]];
  const detail = data.details[row.at(-1)] ?? { partial: outcome !== "passed" };
  return { id, outcome, client, target, model, family, detail, rerun: rerun.replaceAll("\0", () => name), bugs: [] };
});
const several = new Set(results.map((result) => result.client)).size > 1;
const key = (client, id) => (several ? `${client} ${id}` : id);
for (const bug of data.bugs) {
  bug.example = results[bug.example];
  bug.results = bug.results.map((n) => results[n]);
  bug.key = key(bug.example.client, bug.id);
  bug.words = [bug.title, bug.why, bug.fix, ...bug.rules, ...bug.also].join(" ").toLowerCase();
  for (const result of bug.results) result.bugs.push(bug);
}
const sorted = results.toSorted((a, b) => ORDER.indexOf(a.outcome) - ORDER.indexOf(b.outcome));
let view;

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter(Boolean).map((c) => (typeof c === "string" ? visible(c) : c)));
  return node;
}

// A character that cannot be seen may be the very difference.
function visible(text) {
  return text.replace(/(?!\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (c) => `\\u{${c.codePointAt(0).toString(16)}}`);
}

function remember(replacing) {
  if (location.hash.slice(1) !== `${view}`) history[replacing ? "replaceState" : "pushState"](null, "", `#${view}`);
}

// A row that is filled when it is first opened, and whose being open is part of the address.
function opening(className, name, heading, fill) {
  const node = make("details", className, make("summary", "", ...heading));
  const filled = () => node.children.length > 1 || node.append(fill());
  if (view.has("open", name)) (node.open = true), filled();
  node.firstChild.addEventListener("click", () => {
    filled();
    view.delete("open", name);
    if (!node.open) view.append("open", name);
    remember();
  });
  return node;
}

function paged(parent, items, show, isOpen) {
  const size = Math.max(PAGE, items.findLastIndex(isOpen) + 1);
  const nodes = items.slice(0, size).map(show);
  for (const node of nodes) parent.append(node);
  if (items.length > size) {
    const more = parent.appendChild(make("button", "link more", `Show more (${items.length - size} left)`));
    more.onclick = () => {
      more.remove();
      paged(parent, items.slice(size), show, isOpen)[0].querySelector("summary")?.focus();
    };
  }
  return nodes;
}

function notes(...rows) {
  const filled = rows.filter(([, , text]) => text);
  return make("dl", "", ...filled.flatMap(([label, tag, text]) => [make("dt", "", label), make("dd", "", make(tag, "", text))]));
}

function difference(expected, actual) {
  const [a, b] = [[...expected], [...actual]];
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a[start] === b[start]) start++;
  while (end < shortest - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const cut = (part) => (part.length > 400 ? [...part.slice(0, 200), "…", ...part.slice(-200)] : part).join("");
  const line = (tone, text) => {
    const stop = text.length - end;
    return make("span", "", cut(text.slice(0, start)), make("mark", tone, cut(text.slice(start, stop))), cut(text.slice(stop)));
  };
  return notes(["Expected", "pre", line("passed", a)], ["Actual", "pre", line("failed", b)]);
}

function finding(each) {
  const place = [each.path && `at ${each.path}`, each.request && `request ${each.request}`];
  const guard = each.level === "must" && each.blame === "caller";
  return make(
    "div", "finding",
    make("span", `badge ${each.level === "must" && !guard ? "failed" : "warned"}`, guard ? "missing guard" : each.level),
    make("code", "", each.rule),
    make("code", "quiet", place.filter(Boolean).join(", ")),
    make("p", "", each.message),
    each.expected != null && each.actual != null && difference(each.expected, each.actual),
  );
}

function pane([label, lines, marked], _, all) {
  const text = make("pre", "", ...lines.map((line, n) => make("span", marked.includes(n) ? "at failed" : "", `${line}\n`)));
  const node = make("details", "pane", make("summary", "", label, marked.length && make("span", "badge failed", "faulty place")), text);
  node.open = marked.length > 0 || all.length <= 4;
  return node;
}

function evidence(result, bug) {
  const { detail } = result;
  const { why, fix } = bug ?? detail;
  const findings = (detail.findings ?? []).filter((each) => !bug || bug.rules.includes(each.rule));
  return make(
    "div", "body",
    notes(["Why", "p", why], ["Fix", "p", fix], ["Also causes", "p", bug?.also.join("\n")], ["Example", "code", bug && result.id], ["Model", "code", result.model]),
    ...findings.map(finding),
    notes(
      ["Provider sent", "code", detail.issued],
      ["Client resent", "code", detail.resent],
      ["Reason", "p", detail.reason],
      ["Provider", "p", detail.answer],
      ["Traceback", "pre", detail.traceback],
      ["Generated case", "pre", detail.example],
      ["Rerun", "kbd", result.rerun],
    ),
    ...(detail.panes ?? []).map(pane),
    detail.partial && make("p", "quiet", "The page has no room for all of this run. The JSON report has it, and so does a rerun with --wire."),
  );
}

function list(members, scope) {
  const name = (result) => `${scope}${key(result.client, result.id)}`;
  const row = (result) => {
    const aside = !scope && [result.bugs[0]?.title, several && result.client].filter(Boolean).join(" · ");
    const heading = [make("span", `badge ${result.outcome}`, result.outcome), make("code", "", result.id), make("span", "quiet", aside)];
    if (!Object.keys(result.detail).some((field) => result.detail[field])) return make("div", "result line", ...heading);
    return opening("result", name(result), heading, () => evidence(result));
  };
  const node = make("div", "");
  const open = new Set(view.getAll("open"));
  paged(node, members, row, (result) => open.has(name(result)));
  return node;
}

function entry([bug, members]) {
  const part = members.length < bug.results.length ? ` (${members.length} in the filter)` : "";
  const heading = [
    ...bug.labels.map((label) => make("span", `badge ${bug.tone}`, label)),
    make("b", "", bug.title),
    make("span", "quiet", [several && bug.example.client, bug.where + part].filter(Boolean).join(" · ")),
  ];
  return opening(`bug ${bug.tone}`, bug.key, heading, () => {
    const example = members.includes(bug.example) ? bug.example : (members.find((r) => r.detail.panes) ?? bug.example);
    const body = evidence(example, bug);
    body.append(make("h4", "", "The runs that show it"), make("div", "list", list(members, `${bug.id} in `)));
    return body;
  });
}

function showBugs(matching) {
  const found = data.bugs.map((bug) => [bug, bug.results.filter((result) => matching(result, [bug]))]).filter(([, own]) => own.length);
  const regressed = ([bug]) => bug.labels.includes("regression");
  const sections = [
    ["Regressions", "These are worse than the baseline says.", found.filter(regressed)],
    ...Object.entries(KINDS).map(([kind, words]) => [...words, found.filter((each) => each[0].kind === kind && !regressed(each))]),
  ].filter(([, , own]) => own.length);
  const nodes = sections.flatMap(([title, words, own]) => [make("h2", "", `${title} (${own.length}) `, make("span", "", words)), ...own.map(entry)]);
  const none = make("p", "line quiet", data.bugs.length ? "No bug matches these filters." : "No bugs were found in what was tested.");
  document.getElementById("bugs").replaceChildren(...(nodes.length ? nodes : [none]));
}

function searchable({ id, client, model, detail }) {
  detail.words ??= [detail.reason, detail.answer, detail.fix, ...(detail.findings ?? []).flatMap((f) => [f.rule, f.message, f.path])].join(" ").toLowerCase();
  return `${id} ${client} ${model}`.toLowerCase();
}

function render() {
  for (const field of ["search", ...FIELDS]) form.elements[field].value = view.get(field) ?? "";
  const words = form.elements.search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const fields = FIELDS.map((field) => [field, form.elements[field].value]).filter(([, value]) => value);
  const has = (result, bugs, word) =>
    (result.words ??= searchable(result)).includes(word) || result.detail.words.includes(word) || bugs.some((bug) => bug.words.includes(word));
  const matching = (result, bugs = result.bugs) =>
    fields.every(([field, value]) => result[field] === value) && words.every((word) => has(result, bugs, word));
  showBugs(matching);
  const chosen = sorted.filter((result) => matching(result));
  for (const box of boxes) {
    box.checked = !view.has("hide", box.value);
    box.nextElementSibling.textContent = chosen.filter((result) => result.outcome === box.value).length;
  }
  const hidden = view.getAll("hide");
  const shown = chosen.filter((result) => !hidden.includes(result.outcome));
  document.getElementById("results").replaceChildren(shown.length ? list(shown, "") : make("p", "line quiet", "No result matches these filters."));
  document.getElementById("count").textContent = `${shown.length} of ${results.length} shown`;
  const client = form.elements.client.value;
  for (const section of document.querySelectorAll("[data-of]")) section.hidden = Boolean(client) && section.dataset.of !== client;
}

function change(values, replacing) {
  for (const [name, value] of Object.entries(values)) {
    view.delete(name);
    for (const each of [value].flat().filter(Boolean)) view.append(name, each);
  }
  remember(replacing);
  render();
}

function follow() {
  view = new URLSearchParams(location.hash.slice(1));
  render();
}

for (const field of FIELDS) {
  const values = [...new Set(results.map((result) => result[field]))].filter(Boolean).sort();
  form.elements[field].append(...values.map((value) => new Option(visible(value), value)));
  form.elements[field].hidden = values.length < 2;
}
// Typing makes one step in the history, and not one for each letter.
form.addEventListener("input", ({ target }) => change({ [target.name]: target.value }, target.name === "search" && view.has("search")));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", (event) => {
  event.preventDefault();
  change(Object.fromEntries([...view.keys()].map((name) => [name, ""])));
});
for (const box of boxes) box.onchange = () => change({ hide: boxes.filter((each) => !each.checked).map((each) => each.value) });
for (const button of document.querySelectorAll("[data-jump]")) {
  const heading = document.getElementById(button.dataset.jump);
  button.onclick = () => (heading.scrollIntoView(), heading.focus());
}
for (const table of document.querySelectorAll("table")) {
  table.querySelector("button")?.setAttribute("tabindex", 0);
  table.onclick = ({ target }) => {
    if (!target.dataset.family) return;
    const client = several ? table.closest("[data-of]").dataset.of : "";
    change({ client, target: target.closest("tr").dataset.target, family: target.dataset.family, model: "", search: "", hide: "" });
    form.scrollIntoView();
    form.elements.search.focus();
  };
  table.onkeydown = (event) => {
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    if (!step) return;
    event.preventDefault();
    let cell = event.target.closest("td");
    do cell = table.rows[cell.parentNode.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
    while (cell && !cell.querySelector("button"));
    if (!cell) return;
    [event.target.tabIndex, cell.firstChild.tabIndex] = [-1, 0];
    cell.firstChild.focus();
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
}
addEventListener("popstate", follow);
follow();
[...document.querySelectorAll(".bug[open], .result[open]")].at(-1)?.scrollIntoView();
