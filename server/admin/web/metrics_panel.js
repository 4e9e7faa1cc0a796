import { byId, element, keyedList, setText } from "./dom.js";
import { bytes, count, duration, milliseconds, percent } from "./format.js";
import { Graph } from "./graph.js";
import { metric, ratesBetween } from "./metrics.js";

/** @import { Reading } from "./metrics.js" */
/** @typedef {[label: string, value: string]} Figure */

// The readings that follow actions come too close together to give a rate.
const shortestIntervalS = 0.9;

/** @param {Figure} figure */
function figureRow([label]) {
  const value = element("dd");
  const node = element("div", "", element("dt", "", label), value);
  return { node, show: (/** @type {Figure} */ figure) => setText(value, figure[1]) };
}

/** The server's figures and graphs. */
export class MetricsPanel {
  ticking = true;
  /** @type {Reading | undefined} */
  #before;
  #cpu = "–";
  #showFigures = keyedList(byId("figures"), ([label]) => label, figureRow);
  #ticks = new Graph(byId("tick-graph"), { gold: "mean", lapis: "slowest ≤", leastTop: 1, format: milliseconds });
  #traffic = new Graph(byId("traffic-graph"), {
    gold: "sent",
    lapis: "received",
    leastTop: 1000,
    format: (rate) => `${bytes(rate)}/s`,
  });

  /** @param {Reading} reading */
  show(reading) {
    this.#before ??= reading;
    if (reading.timeS - this.#before.timeS >= shortestIntervalS) this.#showRates(this.#before, reading);
    const counter = (/** @type {string} */ name) => count(metric(reading, `mastaba_${name}`));
    const refusals = [...reading.values].filter(([name]) => name.startsWith("mastaba_refusals_total"));
    this.#showFigures([
      ["Players", counter("players")],
      ["Server bots", counter("bots")],
      ["Spectators", counter("spectators")],
      ["Rooms", counter("rooms")],
      ["Overruns", counter("tick_overruns_total")],
      ["Refusals", count(refusals.reduce((sum, [, value]) => sum + value, 0))],
      ["Processor", this.#cpu],
      ["Memory", bytes(metric(reading, "process_resident_memory_bytes"))],
      ["Up for", duration(Date.now() / 1000 - metric(reading, "process_start_time_seconds"))],
    ]);
  }

  /** @param {Reading} before @param {Reading} after */
  #showRates(before, after) {
    this.#before = after;
    this.ticking = metric(after, "mastaba_ticks_total") !== metric(before, "mastaba_ticks_total");
    const rates = ratesBetween(before, after);
    this.#cpu = rates ? percent(rates.cpuShare) : "–";
    if (!rates) return;
    this.#ticks.add({ timeS: after.timeS, gold: rates.meanTickMs, lapis: rates.slowestTickMs });
    this.#traffic.add({ timeS: after.timeS, gold: rates.sentPerS, lapis: rates.receivedPerS });
  }
}
