// Search and hover for the map. All text comes from the page's own table, and stays text.
const byCluster = (selector) =>
  new Map([...document.querySelectorAll(selector)].map((node) => [node.dataset.cluster, node]));
const rows = byCluster("#cluster-list tbody tr");
const dots = byCluster("#map circle");
const labels = byCluster("#map text");
const search = document.getElementById("search");
const part = (row, name) => row.querySelector(`[data-part=${name}]`);

function show(cluster) {
  const row = rows.get(cluster);
  for (const slot of document.querySelectorAll("#detail [data-part]")) {
    slot.replaceChildren(...part(row, slot.dataset.part).cloneNode(true).childNodes);
  }
  const near = [...part(row, "nearest").querySelectorAll("li")].map((item) => item.dataset.cluster);
  for (const dot of document.querySelectorAll("#map .chosen, #map .near")) {
    dot.classList.remove("chosen", "near");
  }
  near.forEach((other) => dots.get(other).classList.add("near"));
  dots.get(cluster).classList.add("chosen");
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  const found = [];
  for (const [cluster, row] of rows) {
    const text = ["name", "examples"].map((name) => part(row, name).textContent).join(" ");
    row.hidden = !words.every((word) => text.toLowerCase().includes(word));
    dots.get(cluster).classList.toggle("unmatched", row.hidden);
    labels.get(cluster)?.classList.toggle("unmatched", row.hidden);
    if (!row.hidden) found.push(cluster);
  }
  document.getElementById("found").textContent = `${found.length} of ${rows.size} clusters`;
  if (found.length) show(found[0]);
}

for (const [cluster, node] of [...rows, ...dots]) {
  for (const event of ["pointerenter", "focus"]) node.addEventListener(event, () => show(cluster));
}
search.addEventListener("input", filter);
filter();
