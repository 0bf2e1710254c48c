// Text from a result only ever reaches the page as a text node.
const results = JSON.parse(document.getElementById("data").textContent);
const form = document.getElementById("filters");
const ORDER = ["error", "failed", "known", "warned", "unsupported", "passed"];
const FIELDS = ["client", "dialect", "family"];
const PAGE = 50;

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter(Boolean).map((c) => (typeof c === "string" ? visible(c) : c)));
  return node;
}

// A character that cannot be seen may be the very difference.
function visible(text) {
  return text.replace(/(?!\n)[\p{Cc}\p{Cf}]/gu, (c) => `\\u{${c.codePointAt(0).toString(16)}}`);
}

function lazily(className, heading, fill) {
  const node = make("details", className, make("summary", "", ...heading));
  node.addEventListener("toggle", () => fill(node), { once: true });
  return node;
}

function paged(parent, items, show) {
  parent.append(...items.slice(0, PAGE).map(show));
  if (items.length <= PAGE) return;
  const more = parent.appendChild(make("button", "more", `Show more (${items.length - PAGE} left)`));
  more.onclick = () => {
    more.remove();
    paged(parent, items.slice(PAGE), show);
  };
}

function difference(expected, actual) {
  const [a, b] = [[...expected], [...actual]];
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a[start] === b[start]) start++;
  while (end < shortest - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const cut = (part) => (part.length > 400 ? [...part.slice(0, 200), "…", ...part.slice(-200)] : part).join("");
  const line = (label, tone, text) => {
    const stop = text.length - end;
    const changed = make("mark", tone, cut(text.slice(start, stop)));
    return [make("dt", "", label), make("dd", "", make("pre", "", cut(text.slice(0, start)), changed, cut(text.slice(stop))))];
  };
  return make("dl", "", ...line("Expected", "passed", a), ...line("Actual", "failed", b));
}

function finding(each) {
  const place = [each.path && `at ${each.path}`, each.request && `request ${each.request}`];
  return make(
    "div", "finding",
    make("span", `badge ${each.level === "must" ? "failed" : "warned"}`, each.level),
    make("code", "", each.rule),
    make("code", "quiet", place.filter(Boolean).join(", ")),
    make("p", "", each.message),
    each.expected != null && each.actual != null && difference(each.expected, each.actual),
  );
}

function indented(body) {
  try {
    return JSON.stringify(JSON.parse(body), null, 2);
  } catch {
    return body; // a long request is cut short
  }
}

function explanation(result) {
  const findings = result.findings ?? [];
  const fixes = new Set([...findings.map((each) => each.fix), result.fix].filter(Boolean));
  const rows = [
    ["Reason", "p", result.reason],
    ["Provider", "p", result.provider_answer],
    ["Why", "p", result.why],
    ["Fix", "p", [...fixes].join("\n")],
    ["Rerun", "pre", result.rerun],
    ["Request", "pre", result.request && indented(result.request)],
  ].filter(([, , text]) => text);
  const notes = rows.flatMap(([label, tag, text]) => [make("dt", "", label), make("dd", "", make(tag, "", text))]);
  return make("div", "body", ...findings.map(finding), make("dl", "", ...notes));
}

function row(result) {
  const heading = [make("code", "", result.id), make("span", "quiet", result.client)];
  if (result.outcome === "passed") return make("div", "result line", ...heading);
  return lazily("result", heading, (node) => node.append(explanation(result)));
}

function group(members) {
  const [first] = members;
  const heading = [
    make("span", `badge ${first.outcome}`, `${members.length} ${first.outcome}`),
    make("code", "", first.cause),
    make("span", "quiet", first.findings?.[0].message),
  ];
  return lazily("group", heading, (node) => {
    paged(node, members, row);
    node.children[1].open = true;
  });
}

function searchable(result) {
  const said = (result.findings ?? []).flatMap((each) => [each.rule, each.message, each.path]);
  return (result.words ??= [result.id, result.client, result.reason, result.provider_answer, ...said].join(" ").toLowerCase());
}

function render() {
  const chosen = new FormData(form);
  const outcomes = chosen.getAll("outcome");
  const words = chosen.get("search").toLowerCase().split(/\s+/).filter(Boolean);
  const fields = FIELDS.map((field) => [field, chosen.get(field)]).filter(([, value]) => value);
  const shown = results.filter(
    (result) =>
      outcomes.includes(result.outcome) &&
      fields.every(([field, value]) => result[field] === value) &&
      words.every((word) => searchable(result).includes(word)),
  );
  const groups = [...Map.groupBy(shown, (result) => `${result.outcome} ${result.cause}`).values()];
  groups.sort((a, b) => ORDER.indexOf(a[0].outcome) - ORDER.indexOf(b[0].outcome) || b.length - a.length);
  const list = document.getElementById("results");
  list.replaceChildren(...(shown.length ? [] : [make("p", "line quiet", "No result matches these filters.")]));
  paged(list, groups, group);
  if (groups.length <= 3) list.firstElementChild.open = true;
  document.getElementById("count").textContent = `${shown.length} of ${results.length} shown`;
}

document.getElementById("matrix")?.addEventListener("click", ({ target }) => {
  if (!target.dataset.family) return;
  for (const field of FIELDS) form.elements[field].value = target.dataset[field];
  for (const box of form.querySelectorAll("[name=outcome]")) box.checked = true;
  form.elements.search.value = "";
  render();
  form.scrollIntoView();
});
form.addEventListener("input", render);
form.addEventListener("reset", () => setTimeout(render));
form.addEventListener("submit", (event) => event.preventDefault());
render();
