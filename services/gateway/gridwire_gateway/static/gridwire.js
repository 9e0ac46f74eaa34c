"use strict";

// Without this script every panel shows, one below the other, and the page is as of its loading.

function showTab() {
  const tabs = [...document.querySelectorAll("[data-tab]:not([hidden])")];
  const chosen = tabs.find((tab) => tab.hash === location.hash) ?? tabs[0];
  for (const tab of tabs) tab.ariaCurrent = tab === chosen ? "page" : null;
  for (const panel of document.querySelectorAll("[data-panel]")) panel.hidden = panel.dataset.panel !== chosen.dataset.tab;
}

function showCurrentPill() {
  for (const pill of document.querySelectorAll(".pills [aria-current]")) {
    pill.parentElement.scrollLeft = pill.offsetLeft - pill.parentElement.clientWidth / 2;
  }
}

async function refresh() {
  const response = await fetch(location.pathname + location.search, { signal: AbortSignal.timeout(10000) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [shown, fetched] = [document, page].map((root) => root.querySelector("main"));
  if (fetched.dataset.key === shown.dataset.key) return;
  shown.replaceWith(fetched);
  document.title = page.title;
  showTab();
  showCurrentPill();
}

function follow() {
  const seconds = document.querySelector("main").dataset.poll;
  if (!seconds) return;
  setTimeout(async () => {
    // A swap would close a menu that is open.
    const busy = document.hidden || document.activeElement?.matches("select");
    if (!busy) document.querySelector(".offline").hidden = await refresh().then(() => true, () => false);
    follow();
  }, seconds * 1000);
}

addEventListener("hashchange", showTab);
addEventListener("change", (event) => event.target.closest(".picker")?.submit());
showTab();
showCurrentPill();
follow();
