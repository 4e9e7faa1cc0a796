import assert from "node:assert/strict";
import { after, it } from "node:test";

import { soak } from "./faults.mjs";
import { fleetFor, postgres, shortMatches } from "./rig.mjs";

after(() => postgres.close());

it("a room keeps its players, one place and one history through every fault", async (test) => {
  const fleet = fleetFor(test);
  fleet.options.push(...shortMatches(fleet, 4));
  assert.ok((await soak(fleet, Number(process.env.MASTABA_SOAK_ROUNDS ?? 1), 4)) > 0);
});
