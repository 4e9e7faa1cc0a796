import assert from "node:assert/strict";
import { test } from "node:test";
import { bytes, duration, milliseconds } from "../../../../server/admin/web/format.js";
import { ratesBetween, readMetrics } from "../../../../server/admin/web/metrics.js";
import { matching } from "../../../../server/admin/web/search.js";

function reading(timeS, [within1ms, within4ms, ticks], workS, sent, startS = 1.7e9) {
  const text = `# HELP mastaba_tick_seconds 1
mastaba_tick_seconds_count ${ticks}
mastaba_tick_seconds_sum ${workS}
mastaba_tick_seconds_bucket{le="0.001"} ${within1ms}
mastaba_tick_seconds_bucket{le="0.004"} ${within4ms}
mastaba_tick_seconds_bucket{le="+Inf"} ${ticks}
mastaba_sent_bytes_total ${sent.toExponential()}
mastaba_received_bytes_total ${sent / 4}
process_cpu_seconds_total ${workS}
process_start_time_seconds ${startS}
`;
  return readMetrics(text, timeS);
}

const before = reading(10, [50, 55, 60], 1, 1000);

test("rates count only what happened between two readings", () => {
  assert.deepEqual(ratesBetween(before, reading(12, [149, 155, 160], 1.0625, 9000)), {
    meanTickMs: 0.625,
    slowestTickMs: 4,
    sentPerS: 4000,
    receivedPerS: 1000,
    cpuShare: 0.03125,
  });
});

test("a tick past the last bucket is bounded by all the work", () => {
  assert.equal(ratesBetween(before, reading(11, [60, 65, 71], 1.5, 2000)).slowestTickMs, 500);
});

test("a stall and a restart give no rates", () => {
  assert.equal(ratesBetween(before, reading(11, [50, 55, 60], 1, 1000)), null);
  assert.equal(ratesBetween(before, reading(99, [90, 90, 90], 2, 10, 1.8e9)), null);
});

test("units change where the rounded number needs it", () => {
  assert.deepEqual([0, 999, 999.6, 999_499, 999_500].map(bytes), ["0 B", "999 B", "1 kB", "999 kB", "1 MB"]);
  assert.deepEqual([0.0412, 16.667].map(milliseconds), ["0.04 ms", "16.7 ms"]);
  assert.deepEqual([-3, 119, 120, 7200, 172_800].map(duration), ["0 s", "119 s", "2 min", "2 h", "2 days"]);
});

test("a search ignores case, accents and outer spaces", () => {
  assert.deepEqual(matching(["Zoë", "Zoe\u0308", "Zed"], " ZOE ", (name) => [null, name]), ["Zoë", "Zoe\u0308"]);
});
