// Sorting and filtering the table of functions, and leading from it to the source.

const body = /** @type {HTMLTableSectionElement} */ (document.querySelector("tbody"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const verdict = /** @type {HTMLSelectElement} */ (document.getElementById("verdict"));
const tests = /** @type {HTMLInputElement} */ (document.getElementById("tests"));
const counter = /** @type {HTMLElement} */ (document.getElementById("shown"));
const rows = [...body.rows];
const headers = [...document.querySelectorAll("th")];

/**
 * @param {HTMLTableRowElement} row
 * @param {number} column
 */
function textAt(row, column) {
  return row.cells[column]?.textContent.trim() ?? "";
}

/** @param {HTMLTableCellElement} header */
function sortBy(header) {
  const numeric = "numeric" in header.dataset;
  const was = header.getAttribute("aria-sort");
  const sign = (was ? was === "ascending" : numeric) ? -1 : 1;
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const collator = new Intl.Collator();
  /** @type {(a: string, b: string) => number} */
  const order = (a, b) => (numeric ? Number(a) - Number(b) : collator.compare(a, b));
  const keyed = rows.map((row) => ({
    key: textAt(row, header.cellIndex).replace(/[~%]/, ""),
    row,
  }));
  keyed.sort((a, b) => Number(!a.key) - Number(!b.key) || sign * order(a.key, b.key));
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

/**
 * Makes "(*T).M" and "T.M" the same.
 * @param {string} name
 */
function plain(name) {
  return name.replace(/[(*)]/g, "");
}

function filter() {
  const wanted = plain(search.value.trim().toLowerCase());
  for (const row of rows) {
    const name = `${textAt(row, 1)}.${textAt(row, 0)}`.toLowerCase();
    row.hidden =
      !plain(name).includes(wanted) ||
      (verdict.value !== "" && row.dataset.verdict !== verdict.value) ||
      (!tests.checked && "test" in row.dataset);
  }
  document.body.classList.toggle("without-tests", !tests.checked);
  const shown = rows.filter((row) => !row.hidden).length;
  counter.textContent = `${String(shown)} of ${String(rows.length)} shown`;
}

/**
 * Opens a line's file. Scrolling is left to the browser, which first notes where Back is to lead.
 * @param {string} hash
 */
function reveal(hash) {
  const line = document.getElementById(hash.slice(1));
  const file = line?.closest("details");
  if (file) file.open = true;
  if (file && "test" in file.dataset && !tests.checked) tests.click();
  return line;
}

for (const header of headers) {
  header.addEventListener("click", () => {
    sortBy(header);
  });
}
search.addEventListener("input", filter);
verdict.addEventListener("change", filter);
tests.addEventListener("change", filter);
document.addEventListener("click", (event) => {
  if (event.target instanceof HTMLAnchorElement) reveal(event.target.hash);
});
const files = document.querySelectorAll("details");
for (const file of files) file.open = files.length <= 3;
filter();
document.getElementById("share")?.click();
reveal(location.hash)?.scrollIntoView();
