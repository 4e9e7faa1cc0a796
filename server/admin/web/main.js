// Connects the panels to the server.
import { apiEvents, getJson, getText, storedToken, withQuery } from "./api.js";
import { byId } from "./dom.js";
import { fleetLists } from "./fleet_lists.js";
import { recentPlayerList, recordingList, sanctionList } from "./record_lists.js";
import { LiveMap } from "./live_map.js";
import { adminLogList, chatList } from "./log_lists.js";
import { metric, readMetrics } from "./metrics.js";
import { ban, mute } from "./player_actions.js";
import { PlayersPanel } from "./players_panel.js";
import { Poller } from "./poller.js";
import { dropRepeatedClicks, press } from "./presses.js";
import { leaderboardList, resultList } from "./result_lists.js";
import { RoomsPanel } from "./rooms_panel.js";
import { announce, downloadBackup, drain, stopDraining } from "./server_actions.js";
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
const showFleet = fleetLists();
let soughtName = "";
const showRecentPlayers = recentPlayerList((typed) => {
  soughtName = typed.trim().slice(0, 80);
  recentPoller.runSoon();
});
const storedLists = [resultList(), leaderboardList(), chatList(), adminLogList()];

/** @param {string} source @param {number} intervalMs @param {() => Promise<void>} job */
function poll(source, intervalMs, job) {
  return new Poller(intervalMs, job, (failure) => {
    if (storedToken() !== null) status.note(source, failure);
  });
}

const mapPoller = poll("map", 200, async () => rooms.chosen && map.refresh(rooms.chosen));
// The latest are also searched by room and address, and the server finds older ones by their name.
const recentPoller = poll("recent players", 5000, async () => {
  const paths = new Set(["api/players", withQuery("api/players", { search: soughtName })]);
  const found = (await Promise.all([...paths].map(getJson))).flatMap((answer) => answer.players);
  showRecentPlayers([...new Map(found.map((one) => [`${one.id}/${one.name}`, one])).values()]);
});
const pollers = [
  mapPoller,
  recentPoller,
  poll("stored lists", 5000, async () => {
    for (const list of storedLists) await list.refresh();
  }),
  poll("metrics", 1000, async () => {
    const reading = readMetrics(await getText("metrics"), performance.now() / 1000);
    metrics.show(reading);
    status.ticking = metrics.ticking;
    status.storing = metric(reading, "mastaba_database_healthy") === 1;
    status.admitting = metric(reading, "mastaba_admitting") === 1;
  }),
  poll("rooms", 1000, async () => {
    rooms.show((await getJson("api/rooms")).rooms);
    players.show(rooms.rooms, rooms.chosen?.name);
  }),
  poll("drain", 1000, async () => {
    status.draining = (await getJson("api/drain")).draining;
  }),
  poll("fleet", 5000, async () => showFleet(await getJson("api/fleet"))),
  poll("lists", 5000, async () => {
    showBans((await getJson("api/bans")).bans);
    showMutes((await getJson("api/mutes")).mutes);
    showRecordings((await getJson("api/recordings")).recordings);
  }),
];

function refresh() {
  for (const poller of pollers) poller.runSoon();
}

byId("announce").addEventListener("click", () => announce(rooms.chosen?.name));
byId("backup").addEventListener("click", () => press(byId("backup"), downloadBackup));
byId("drain").addEventListener("click", () => press(byId("drain"), status.draining ? stopDraining : drain));
dropRepeatedClicks();
holdListsUnderPointer();
apiEvents.addEventListener("changed", refresh);
requireToken(refresh);
