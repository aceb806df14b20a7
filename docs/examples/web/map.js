// The players' map on the screen: panning, zooming, and picking a hex by pointer or by keys.

const view = document.getElementById("map");
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let svg, here, cursor, keyRow;
let zoom = innerWidth < 760 ? 1 : 1.35;
// While a route is fitted to the view: its hexes, and the player's own zoom to go back to.
let fitted;
// The pixels that a route keeps clear, at the top and the right for the buttons that lie there.
const MARGIN = { top: 56, right: 56, bottom: 6, left: 6 };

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

export function draw(picture, { party, steps, route, known }) {
  const target = route?.at(-1);
  const moved = here !== party || fitted;
  zoom = fitted?.zoom ?? zoom;
  fitted = route && { route, zoom };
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
  if (fitted) fit();
  else if (moved) reveal(party);
}

function boundsOf(places) {
  const boxes = places.map((at) => tile(at).getBoundingClientRect());
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  return new DOMRect(left, top, right - left, bottom - top);
}

/** Zoom out as far as it takes to show the whole route. */
function fit() {
  const width = Math.max(40, view.clientWidth - MARGIN.left - MARGIN.right);
  const height = Math.max(40, view.clientHeight - MARGIN.top - MARGIN.bottom);
  const before = boundsOf(fitted.route);
  zoom = Math.min(fitted.zoom, zoom * Math.min(width / before.width, height / before.height));
  resize();
  const [after, frame] = [boundsOf(fitted.route), view.getBoundingClientRect()];
  view.scrollBy(
    after.x - frame.x - MARGIN.left - (width - after.width) / 2,
    after.y - frame.y - MARGIN.top - (height - after.height) / 2,
  );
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
  // A long route may have been fitted at less than the least zoom.
  zoom = Math.min(2.5, Math.max(Math.min(0.3, zoom), zoom * factor));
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
  new ResizeObserver(() => (fitted ? fit() : reveal(cursor))).observe(view);
}
