// One visit to the dashboard in Chromium, for a test that is given the folder of the programs as its argument.
import assert from "node:assert/strict";
import { launchBrowser, timeoutMs, Stack } from "./rig.js";

export const stack = new Stack(process.argv[2]);
const browser = await launchBrowser();
export const page = await browser.newPage();
page.setDefaultTimeout(timeoutMs);

export const requests = [];
const complaints = [];
export const refusals = [];
page.on("request", (request) => requests.push(request.url()));
page.on("pageerror", (error) => complaints.push(error.message));
page.on("console", (message) => {
  if (!["error", "warning"].includes(message.type())) return;
  // The browser reports each failed request too, and those are compared as refusals.
  if (!message.text().startsWith("Failed to load resource")) complaints.push(message.text());
});
page.on("response", (response) => {
  const { pathname } = new URL(response.url());
  // The map may ask once more for a room that has just closed.
  const isLateMap = response.status() === 404 && /^\/api\/rooms\/[\w-]+\/(entities|terrain)$/.test(pathname);
  if (!response.ok() && !isLateMap) refusals.push(`${response.status()} ${pathname}`);
});

export const dialog = page.getByRole("dialog");
export const rowOf = (name) => page.locator("#players tr", { has: page.getByText(name, { exact: true }) });
export const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
export const see = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
export const room = (name = "main") => stack.api(`rooms/${name}`);
export const player = async (name) => (await room()).players.find((one) => one.name === name);
export const nextRefresh = () => page.waitForResponse("**/api/rooms");

export async function fill(fields) {
  for (const [label, value] of Object.entries(fields)) {
    const control = dialog.getByLabel(label, { exact: true });
    await (value.choice ? control.selectOption({ label: value.choice }) : control.fill(value));
  }
}

export async function answer(verb, fields = {}) {
  await fill(fields);
  await press(verb, dialog);
  await dialog.waitFor({ state: "detached" });
}

export async function signIn(token) {
  await page.getByLabel("Admin token").fill(token);
  await page.keyboard.press("Enter");
}

/** Each step starts where the one before it ended, and must take the refusals that it expects. */
export async function runSteps(steps) {
  try {
    for (const [name, step] of Object.entries(steps)) {
      console.log(name);
      await step();
      assert.deepEqual({ complaints, refusals }, { complaints: [], refusals: [] });
    }
    assert.deepEqual([...new Set(requests.map((url) => new URL(url).origin))], [stack.origin]);
  } catch (error) {
    console.error(stack.server.log, await page.locator("body").innerText(), complaints, refusals);
    throw error;
  } finally {
    await browser.close();
    await stack.close();
  }
}
