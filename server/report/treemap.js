// Draws a program's code as a treemap, two levels at a time.

/**
 * @typedef {object} Part
 * @property {string} name
 * @property {number} size
 * @property {string} [note]
 * @property {string} [source]
 * @property {Part[]} children
 */
/** @typedef {{ left: number, top: number, width: number, height: number }} Box */

const LABEL_HEIGHT = 17;
const LEAST_AREA = 12; // of a box that is worth an element

/**
 * @param {HTMLElement} item
 * @returns {Part}
 */
function readPart(item) {
  const { name = "", note = "", source = "" } = item.dataset;
  const size = Number(item.dataset.size);
  const items = /** @type {HTMLElement[]} */ ([...(item.firstElementChild?.children ?? [])]);
  const children = items.map(readPart);
  const own = children.reduce((rest, child) => rest - child.size, size);
  if (children.length > 0 && own > 0) children.push({ name: "own code", size: own, children: [] });
  children.sort((left, right) => right.size - left.size);
  return { name, size, note, source, children };
}

/** @param {number} bytes */
function inWords(bytes) {
  if (bytes < 1e3) return `${String(bytes)} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * How many of the areas, which descend, make the squarest strip along a side; and their sum.
 * @param {number[]} areas
 * @param {number} side
 * @returns {[number, number]}
 */
function chooseStrip(areas, side) {
  let [count, sum, best] = [0, 0, Infinity];
  for (const area of areas) {
    const square = ((sum + area) / side) ** 2;
    const worst = Math.max((areas[0] ?? area) / square, square / area);
    if (worst > best) break;
    [count, sum, best] = [count + 1, sum + area, worst];
  }
  return [count, sum];
}

/**
 * Boxes for a part's children, in their order. Those too small to see get none.
 * @param {Part} part
 * @param {Box} box
 * @returns {Box[]}
 */
function layOut(part, { left, top, width, height }) {
  const scale = (Math.max(width, 0) * Math.max(height, 0)) / part.size;
  const areas = part.children.map(({ size }) => size * scale).filter((area) => area >= LEAST_AREA);
  const boxes = [];
  while (areas.length > 0) {
    const isColumn = width >= height;
    const [count, sum] = chooseStrip(areas, Math.min(width, height));
    const thickness = sum / Math.min(width, height);
    let along = 0;
    for (const area of areas.splice(0, count)) {
      const length = area / thickness;
      boxes.push(
        isColumn
          ? { left, top: top + along, width: thickness, height: length }
          : { left: left + along, top, width: length, height: thickness },
      );
      along += length;
    }
    if (isColumn) [left, width] = [left + thickness, width - thickness];
    else [top, height] = [top + thickness, height - thickness];
  }
  return boxes;
}

/**
 * @param {"button" | "span"} tag
 * @param {Part} part
 * @param {Box} box
 * @param {Part} parent
 */
function drawBox(tag, part, box, parent) {
  const element = document.createElement(tag);
  const prefix = `${parent.name}.`;
  const name = part.name.startsWith(prefix) ? part.name.slice(prefix.length) : part.name;
  const label = `${name.replace(/^[^[(]*\/(?=.*\.)/, "")} ${inWords(part.size)}`;
  element.textContent = box.width > 40 && box.height >= LABEL_HEIGHT ? label : "";
  element.title = [`${part.name}: ${inWords(part.size)}`, part.note].filter(Boolean).join(", ");
  for (const [side, pixels] of Object.entries(box)) {
    element.style.setProperty(side, `${String(pixels)}px`);
  }
  return element;
}

/**
 * @param {HTMLElement} map
 * @param {Part[]} path From the whole program to the part that is open
 * @param {(path: Part[]) => void} open
 */
function drawMap(map, path, open) {
  const part = /** @type {Part} */ (path.at(-1));
  const shown = part.children.length > 0 ? part : { ...part, children: [part] };
  const whole = { left: 0, top: 0, width: map.clientWidth, height: map.clientHeight };
  const buttons = layOut(shown, whole).map((box, index) => {
    const child = /** @type {Part} */ (shown.children[index]);
    const button = drawBox("button", child, box, part);
    const inside = { ...box, left: 0, top: LABEL_HEIGHT, height: box.height - LABEL_HEIGHT };
    button.style.setProperty("--hue", String((index * 137) % 360));
    layOut(child, inside).forEach((inner, number) => {
      button.append(drawBox("span", /** @type {Part} */ (child.children[number]), inner, child));
    });
    button.addEventListener("click", () => {
      open(child === part ? path : [...path, child]);
    });
    return button;
  });
  map.replaceChildren(...buttons);
}

/**
 * @param {HTMLElement} trail
 * @param {Part[]} path
 * @param {(path: Part[]) => void} open
 */
function drawTrail(trail, path, open) {
  const { size, note, source } = /** @type {Part} */ (path.at(-1));
  const steps = path.flatMap((part, index) => {
    const button = Object.assign(document.createElement("button"), { textContent: part.name });
    button.addEventListener("click", () => {
      open(path.slice(0, index + 1));
    });
    return [index > 0 ? " › " : "", button];
  });
  const link = Object.assign(document.createElement("a"), { href: source, textContent: "Source" });
  const figures = `: ${[inWords(size), note].filter(Boolean).join(", ")} `;
  trail.replaceChildren(...steps, figures, source ? link : "");
}

function startTreemap() {
  const map = document.getElementById("treemap");
  const trail = document.getElementById("trail");
  const root = /** @type {HTMLTemplateElement} */ (document.getElementById("parts")).content;
  const program = root.querySelector("li");
  if (!map || !trail || !program) return;
  let current = [readPart(program)];
  /** @param {Part[]} path */
  const open = (path) => {
    current = path;
    drawMap(map, path, open);
    drawTrail(trail, path, open);
  };
  open(current);
  addEventListener("resize", () => {
    open(current);
  });
}

startTreemap();
