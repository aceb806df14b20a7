// The players' map on the screen: panning, zooming, and picking a hex by pointer or by keys.

const view = document.getElementById("map");
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let svg, here, cursor, keyRow;
let zoom = innerWidth < 760 ? 1 : 1.35;

const tile = (at) => svg?.querySelector(`[data-hex="${at}"]`);

function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Run a change while a hex stays where it is on the screen. */
function holding(at, change) {
  const before = tile(at) && middle(tile(at));
  change();
  if (!before || !tile(at)) return centre();
  const after = middle(tile(at));
  view.scrollBy(after.x - before.x, after.y - before.y);
}

function resize() {
  const { width, height } = svg.viewBox.baseVal;
  Object.assign(svg.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
}

function outline(at, kind) {
  if (!tile(at)) return;
  const shape = tile(at).cloneNode();
  shape.removeAttribute("data-hex");
  shape.setAttribute("class", `outline ${kind}`);
  tile(at).parentNode.parentNode.append(shape);
}

function moveCursor(at) {
  cursor = at;
  svg.querySelector(".cursor")?.remove();
  outline(at, "cursor");
}

export function draw(picture, { party, steps, target, known }) {
  const moved = here !== party;
  holding(here, () => {
    svg = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
    svg.querySelector("title").remove();
    view.replaceChildren(svg);
    here = party;
    resize();
  });
  for (const shape of svg.querySelectorAll("[data-hex]")) {
    shape.classList.toggle("blank", !known.has(shape.dataset.hex));
  }
  for (const at of steps) outline(at, "step");
  outline(party, "here");
  outline(target, "target");
  keyRow = null;
  moveCursor(target ?? party);
  if (target || moved) reveal(target ?? party);
}

export function centre(at = here) {
  const [goal, now] = [middle(tile(at)), middle(view)];
  view.scrollBy(goal.x - now.x, goal.y - now.y);
}

/** Bring a hex and its neighbours into sight, by as little as will do. */
function reveal(at = here) {
  if (!tile(at)) return;
  const [goal, now] = [middle(tile(at)), middle(view)];
  const excess = (off, size) =>
    Math.sign(off) * Math.max(0, Math.abs(off) - Math.max(0, size / 2 - 125 * zoom));
  view.scrollBy(excess(goal.x - now.x, view.clientWidth), excess(goal.y - now.y, view.clientHeight));
}

export function zoomBy(factor) {
  zoom = Math.min(2.5, Math.max(0.3, zoom * factor));
  holding(here, resize);
}

/** The nearest hex in a direction. Going sideways keeps to one row, though the hexes zigzag. */
function beside([dx, dy]) {
  const from = tile(cursor).getBBox();
  keyRow = dx ? (keyRow ?? from.y) : null;
  const cost = ({ x, y }) =>
    (x - from.x) * dx + (y - from.y) * dy < 20
      ? Infinity
      : Math.hypot(x - from.x - 70 * dx, y - (keyRow ?? from.y) - 70 * dy + 1);
  let best = { at: cursor, cost: Infinity };
  for (const shape of svg.querySelectorAll("[data-hex]")) {
    const next = { at: shape.dataset.hex, cost: cost(shape.getBBox()) };
    if (next.cost < best.cost) best = next;
  }
  return best.at;
}

export function listen({ onPick, onPoint }) {
  // Fingers pan by the browser's own scrolling. A mouse drags.
  let dragged = 0;
  view.onpointerdown = () => (dragged = 0);
  view.onpointermove = ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType !== "mouse" || buttons !== 1) return;
    dragged += Math.hypot(movementX, movementY);
    view.scrollBy(-movementX, -movementY);
  };
  view.onclick = ({ target }) => dragged < 6 && target.dataset.hex && onPick(target.dataset.hex);
  view.onkeydown = (event) => {
    if (ARROWS[event.key]) {
      moveCursor(beside(ARROWS[event.key]));
      reveal(cursor);
      onPoint(cursor);
    } else if (event.key === "Enter" || event.key === " ") onPick(cursor);
    else return;
    event.preventDefault();
  };
  new ResizeObserver(() => reveal(cursor)).observe(view);
}
