"use strict";

// Keeps a page current. It fetches itself again when the change feed has news of it, and at intervals in any case.

const page = document.getElementById("page");
const FETCH_MS = 10_000;
const RETRY_MS = 5_000;
const STREAM_RETRY_MS = 15_000;
const STREAM_REST_MS = 300_000;
// News is gathered for this share of the polling interval, so that a burst of events costs one fetch.
const GAP_PER_POLL = 1 / 15;
const eastern = new Intl.DateTimeFormat("en-US", {
  timeZone: "America/New_York", weekday: "short", hour: "numeric", minute: "2-digit",
});

let confirmedAt = Math.min(Date.parse(document.lastModified) || Date.now(), Date.now());
let startedAt = -Infinity;
let shownTag = null;
let timer = null;
let dueAt = Infinity;
let isFetching = false;
let hasNews = false;
let stream = null;
let noStreamUntil = 0;

function pollMs() {
  return 1000 * page.dataset.poll;
}

function sayBehind(words) {
  const notice = document.querySelector(".offline");
  const text = words ? `${words} This page is from ${eastern.format(confirmedAt)} ET.` : "";
  if (notice.textContent === text || (text && "problem" in page.dataset)) return;
  notice.replaceChildren(...(text ? [Object.assign(document.createElement("p"), { textContent: text })] : []));
}

function refreshIn(delay) {
  if (document.hidden || !page.dataset.poll || performance.now() + delay >= dueAt) return;
  clearTimeout(timer);
  dueAt = performance.now() + delay;
  timer = setTimeout(refresh, delay);
}

function refreshSoon() {
  if (isFetching) hasNews = true;
  else refreshIn(Math.max(startedAt + pollMs() * GAP_PER_POLL - performance.now(), 0));
}

async function fetchAndPatch() {
  const address = page.dataset.source || location.pathname + location.search;
  const response = await fetch(address, { cache: "no-cache", signal: AbortSignal.timeout(FETCH_MS) });
  // The game has a new id, or the reader must sign in again.
  if (response.redirected) return location.replace(response.url + location.hash);
  if ([401, 403, 404, 422].includes(response.status)) return location.reload();
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const [tag, text] = [response.headers.get("ETag"), await response.text()];
  if (tag && tag === shownTag) return;
  const fresh = new DOMParser().parseFromString(text, "text/html");
  showTab(fresh);
  patchInPlace(page, fresh.getElementById("page"));
  document.title = fresh.title;
  shownTag = tag;
}

async function refresh() {
  [dueAt, isFetching, hasNews, startedAt] = [Infinity, true, false, performance.now()];
  if (Date.now() - confirmedAt > 2 * pollMs() + FETCH_MS && !document.querySelector(".offline p")) sayBehind("Catching up.");
  try {
    await fetchAndPatch();
    confirmedAt = Date.now();
    sayBehind("");
    listen();
    refreshIn(pollMs());
  } catch (error) {
    // A browser has six connections to a host. If other windows' streams hold them all, polling alone gets through.
    if (error.name === "TimeoutError") stopListening(STREAM_REST_MS);
    sayBehind("Updates are interrupted, and will resume by themselves.");
    refreshIn(RETRY_MS);
  }
  isFetching = false;
  if (hasNews) refreshSoon();
}

function listen() {
  if (stream || document.hidden || !page.dataset.feed || performance.now() < noStreamUntil) return;
  stream = new EventSource(page.dataset.feed);
  // Whatever happened between the page's making and the stream's start is in neither.
  stream.onopen = refreshSoon;
  stream.onmessage = (event) => {
    const { key } = JSON.parse(event.data);
    if (page.dataset.keys.split(" ").some((start) => key.startsWith(start))) refreshSoon();
  };
  for (const ending of ["error", "expired"]) {
    stream.addEventListener(ending, () => {
      stopListening(STREAM_RETRY_MS);
      refreshSoon();
    });
  }
}

function stopListening(restMs) {
  stream?.close();
  stream = null;
  noStreamUntil = Math.max(noStreamUntil, performance.now() + restMs);
}

function rest() {
  stopListening(0);
  clearTimeout(timer);
  dueAt = Infinity;
}

document.addEventListener("visibilitychange", () => (document.hidden ? rest() : refreshSoon()));
addEventListener("pagehide", rest);
addEventListener("pageshow", (event) => event.persisted && refreshSoon());
addEventListener("online", refreshSoon);
addEventListener("offline", refreshSoon);

listen();
// Back may have shown an old copy.
refreshIn(Math.max(confirmedAt + pollMs() - Date.now(), 0));
