"use strict";

// Tabs and menus. Without this script every panel shows, one below the other, and menus still open.

function targetIn(root) {
  try {
    return root.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null;
  }
}

// `root` is this document, or a newer copy that is about to be patched into it.
function showTab(root) {
  const panels = [...root.querySelectorAll("[data-panel]")];
  const shown = document.querySelector("[data-tab][aria-current]")?.dataset.tab;
  const kept = location.hash ? panels.find((panel) => panel.id === shown) : null;
  const chosen = targetIn(root)?.closest("[data-panel]") ?? kept ?? panels[0];
  for (const panel of panels) panel.hidden = panel !== chosen;
  for (const tab of root.querySelectorAll("[data-tab]")) tab.ariaCurrent = tab.dataset.tab === chosen.id ? "page" : null;
}

function centreChoices() {
  for (const choice of document.querySelectorAll(".pills [aria-current], .tabs [aria-current]")) {
    const row = choice.parentElement;
    row.scrollLeft = choice.offsetLeft + (choice.offsetWidth - row.clientWidth) / 2;
  }
}

function goToTarget() {
  const target = targetIn(document);
  showTab(document);
  centreChoices();
  if (!target || target.matches("main")) return;
  if (!target.matches("[data-panel]")) {
    target.closest("details")?.setAttribute("open", "");
    target.scrollIntoView({ block: target.closest("[data-panel]") ? "center" : "start" });
    return;
  }
  // A panel begins under its tabs, however far down the last one was read.
  const hiddenAbove = document.querySelector(".bar").getBoundingClientRect().bottom - target.getBoundingClientRect().top;
  if (hiddenAbove > 0) scrollBy(0, -hiddenAbove);
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) if (menu !== except) menu.open = false;
}

addEventListener("hashchange", goToTarget);
addEventListener("click", (event) => closeMenus(event.target.closest(".choices a") ? null : event.target.closest(".menu")));
addEventListener("focusin", (event) => event.target.matches("main") || closeMenus(event.target.closest?.(".menu")));
addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (event.key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
addEventListener("scroll", () => {
  const bar = document.querySelector(".bar");
  const isStuck = Boolean(bar) && bar.getBoundingClientRect().top <= parseFloat(getComputedStyle(bar).top) + 1;
  document.documentElement.classList.toggle("stuck", isStuck);
});

document.documentElement.classList.add("scripted");
showTab(document);
centreChoices();
// On a reload, or on Back, the browser puts the reader where they were.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") goToTarget();
