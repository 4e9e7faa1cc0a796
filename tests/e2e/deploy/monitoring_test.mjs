// The alert rules and the Grafana dashboard, against a real Prometheus that scrapes the real server.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { Bench, docker, needs, readYaml } from "./programs.mjs";

/** @type {{alert: string, expr: string}[]} */
const rules = readYaml("prometheus/alerts.yml")[0].groups.flatMap((/** @type {any} */ group) => group.rules);
const alertCases = join(docker, "../tests/e2e/deploy/alert_cases.yml");
const alertCasesAtAMinute = join(docker, "../tests/e2e/deploy/alert_cases_1m.yml");
const { panels, templating } = JSON.parse(readFileSync(join(docker, "grafana/dashboards/mastaba.json"), "utf8"));

/** @returns {string[]} with its variables filled in */
function dashboardQueries() {
  const servers = templating.list.find((/** @type {any} */ variable) => variable.name === "instance");
  return panels
    .flatMap((/** @type {any} */ panel) => panel.targets)
    .map((/** @type {any} */ { expr }) => expr.replaceAll("$instance", servers.allValue))
    .map((/** @type {string} */ expr) => expr.replaceAll("$__rate_interval", "1m"))
    .concat(servers.query.match(/^label_values\((.*), instance\)$/)[1]);
}

/**
 * With the shipped configuration, but for the target and the pace.
 * @param {Bench} bench
 * @param {string} target
 */
async function startPrometheus(bench, target) {
  const [config] = readYaml("prometheus/prometheus.yml");
  config.global = { scrape_interval: "500ms", evaluation_interval: "1s" };
  config.rule_files = config.rule_files.map((/** @type {string} */ file) => join(docker, "prometheus", file));
  config.scrape_configs[0].static_configs[0].targets = [target];
  writeFileSync(join(bench.folder, "prometheus.yml"), JSON.stringify(config));
  const options = ["--config.file=prometheus.yml", "--storage.tsdb.path=series", "--web.listen-address=127.0.0.1:0"];
  const prometheus = bench.start(["prometheus", ...options]);
  await bench.until(() => prometheus.log.includes("ready to receive"));
  const [, address] = await bench.until(() => prometheus.log.match(/Listening on".* address=(\S+)/));
  return async (/** @type {string} */ path) => {
    const answer = await (await fetch(`http://${address}/api/v1/${path}`)).json();
    assert.equal(answer.status, "success", `${decodeURIComponent(path)}: ${answer.error}`);
    return answer.data;
  };
}

it("promtool accepts the configuration, and each alert has a case that passes", needs("promtool"), (test) => {
  const bench = new Bench(test);
  bench.run(["promtool", "check", "config", "--lint-fatal", join(docker, "prometheus/prometheus.yml")]);
  bench.run(["promtool", "test", "rules", alertCases, alertCasesAtAMinute]);
  const cases = readFileSync(alertCasesAtAMinute, "utf8");
  for (const { alert } of rules) assert.match(cases, new RegExp(`alertname="${alert}"`));
});

// Without a step of its own, a query's $__rate_interval is a minute, which holds only one of such scrapes.
it("the dashboard's rates allow for scrapes that are a minute apart", () => {
  const scrapes = templating.list.find((/** @type {any} */ variable) => variable.name === "scrape_interval");
  assert.equal(scrapes?.current.value, "1m");
  for (const { expr, interval } of panels.flatMap((/** @type {any} */ panel) => panel.targets)) {
    for (const range of expr.match(/\[.*?\]/g) ?? []) {
      assert.equal(range, "[$__rate_interval]", expr);
      assert.equal(interval, "$scrape_interval", expr);
    }
  }
});

it("all that the dashboard and the alerts ask for is in what Prometheus scrapes", needs("prometheus"), async (test) => {
  const bench = new Bench(test);
  const server = await bench.startServer(["mastaba-server", "--config", join(docker, "config/server.toml")]);
  bench.startBots(server, 3);
  const ask = await startPrometheus(bench, server.http);
  const query = async (/** @type {string} */ text) => (await ask(`query?query=${encodeURIComponent(text)}`)).result;

  writeFileSync(join(bench.folder, "metrics"), await (await fetch(`http://${server.http}/metrics`)).text());
  bench.run(["sh", "-c", "promtool check metrics <metrics"]);

  await bench.until(async () => (await query("mastaba_players == 3 and rate(mastaba_ticks_total[1m]) > 0")).length);
  for (const text of dashboardQueries()) assert.notDeepEqual(await query(text), [], text);
  for (const { alert, expr } of rules) {
    const selectors = expr.match(/\b(up|[a-z]+_[a-z_]+)\b(?!\s*\()(\{.*?\})?/g);
    assert.ok(selectors, alert);
    for (const selector of selectors) assert.notDeepEqual(await query(selector), [], `${alert}: ${selector}`);
  }
  await bench.until(async () => {
    const loaded = (await ask("rules")).groups.flatMap((/** @type {any} */ group) => group.rules);
    return loaded.filter((/** @type {any} */ rule) => rule.health === "ok").length === rules.length;
  });
});
