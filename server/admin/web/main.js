// Connects the panels to the server.
import { apiEvents, getJson, getText, storedToken } from "./api.js";
import { byId } from "./dom.js";
import { recentPlayerList, recordingList, sanctionList } from "./record_lists.js";
import { LiveMap } from "./live_map.js";
import { metric, readMetrics } from "./metrics.js";
import { ban, mute } from "./player_actions.js";
import { PlayersPanel } from "./players_panel.js";
import { Poller } from "./poller.js";
import { dropRepeatedClicks, press } from "./presses.js";
import { RoomsPanel } from "./rooms_panel.js";
import { announce, drain, stopDraining } from "./server_actions.js";
import { requireToken } from "./sign_in.js";
import { Status } from "./status.js";
import { holdListsUnderPointer } from "./steady_list.js";
import { MetricsPanel } from "./metrics_panel.js";

const status = new Status();
const metrics = new MetricsPanel();
const players = new PlayersPanel();
const map = new LiveMap();
const rooms = new RoomsPanel(() => {
  players.show(rooms.rooms, rooms.chosen?.name);
  mapPoller.runSoon();
});
const [showBans, showMutes, showRecordings] = [sanctionList(ban), sanctionList(mute), recordingList()];
const showRecentPlayers = recentPlayerList();

/** @param {string} source @param {number} intervalMs @param {() => Promise<void>} job */
function poll(source, intervalMs, job) {
  return new Poller(intervalMs, job, (failure) => {
    if (storedToken() !== null) status.note(source, failure);
  });
}

const mapPoller = poll("map", 200, async () => rooms.chosen && map.refresh(rooms.chosen));
const pollers = [
  mapPoller,
  poll("metrics", 1000, async () => {
    const reading = readMetrics(await getText("metrics"), performance.now() / 1000);
    metrics.show(reading);
    status.ticking = metrics.ticking;
    status.admitting = metric(reading, "mastaba_admitting") === 1;
  }),
  poll("rooms", 1000, async () => {
    rooms.show((await getJson("api/rooms")).rooms);
    players.show(rooms.rooms, rooms.chosen?.name);
  }),
  poll("drain", 1000, async () => {
    status.draining = (await getJson("api/drain")).draining;
  }),
  poll("lists", 5000, async () => {
    showRecentPlayers((await getJson("api/players")).players);
    showBans((await getJson("api/bans")).bans);
    showMutes((await getJson("api/mutes")).mutes);
    showRecordings((await getJson("api/recordings")).recordings);
  }),
];

function refresh() {
  for (const poller of pollers) poller.runSoon();
}

byId("announce").addEventListener("click", () => announce(rooms.chosen?.name));
byId("drain").addEventListener("click", () => press(byId("drain"), status.draining ? stopDraining : drain));
dropRepeatedClicks();
holdListsUnderPointer();
apiEvents.addEventListener("changed", refresh);
requireToken(refresh);
