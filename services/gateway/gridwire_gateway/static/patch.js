"use strict";

// Makes the page equal to a newer copy of itself while keeping every node that it can. Focus, selections, open menus
// and sideways scrolling belong to nodes, so they stay.

// A node is known by its id, or else by its kind and its place among those of that kind.
function keyedChildren(parent) {
  const counts = new Map();
  const children = new Map();
  for (const node of parent.childNodes) {
    const kind = node.id ? `#${node.id}` : node.nodeName + (node.matches?.("td, th") ? "" : `.${node.classList?.[0]}`);
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    children.set(`${node.nodeName} ${kind} ${counts.get(kind)}`, node);
  }
  return children;
}

function patchAttributes(shown, fresh) {
  if (shown.matches("details")) fresh.open = shown.open;
  for (const name of shown.getAttributeNames()) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
}

function patchChildren(shown, fresh) {
  const [old, wanted] = [keyedChildren(shown), keyedChildren(fresh)];
  for (const [key, node] of old) if (!wanted.has(key)) node.remove();
  let next = shown.firstChild;
  for (const [key, node] of wanted) {
    const kept = old.get(key);
    if (kept === next) next = next.nextSibling;
    else if (kept && shown.moveBefore) shown.moveBefore(kept, next);
    else shown.insertBefore(kept ?? node, next);
    if (kept) patchNode(kept, node);
  }
}

function patchNode(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  patchAttributes(shown, fresh);
  patchChildren(shown, fresh);
}

// What the reader may be looking at, the likeliest first, each with its height in the window.
function landmarks() {
  const covered = Math.max(document.querySelector(".stuck .bar")?.getBoundingClientRect().bottom ?? 0, 0);
  const candidates = [document.activeElement, ...document.querySelectorAll("main [id]:not(.bar *), main tr, main h2")];
  return candidates
    .filter((element) => element.matches("main :not(.bar *)"))
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => box.height > 0 && box.top >= covered && box.top < innerHeight);
}

// One landmark that has moved alone, as a game does when it ends, is not followed unless it has the focus.
function displacement(marks, focused) {
  const left = marks.filter(({ element }) => element.isConnected && element.getClientRects().length);
  const moves = left.map(({ element, box }) => element.getBoundingClientRect().top - box.top);
  if (left[0]?.element === focused) return moves[0];
  return moves.find((move, at) => Math.abs(move) < 1 || Math.abs(move - moves[at + 1]) < 1) ?? moves[0] ?? 0;
}

function patchInPlace(shown, fresh) {
  const focused = document.activeElement;
  // At the top of a page nothing is being read, and what is new should push the rest down.
  const marks = scrollY > 0 ? landmarks() : [];
  patchNode(shown, fresh);
  if (focused.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
  const moved = displacement(marks, focused);
  if (moved) scrollBy(0, moved);
}
