// What an admin can do to the whole server.
import { getFile, send } from "./api.js";
import { ask } from "./dialog.js";
import { element } from "./dom.js";
import { notify, reportOn } from "./notice.js";

/** @param {string} [chosenRoom] */
export function announce(chosenRoom) {
  /** @type {[string, string][]} */
  const choices = [["", "all rooms"]];
  if (chosenRoom) choices.push([chosenRoom, `only ${chosenRoom}`]);
  ask({
    title: "Announce in the chat",
    fields: [{ name: "text", label: "Text", required: true }, { name: "room", label: "Audience", choices }],
    verb: "Announce",
    async run(typed) {
      await send("POST", "api/announce", { text: typed("text"), room: typed("room") || undefined });
      return "Announced.";
    },
  });
}

export function drain() {
  ask({
    title: "Drain the server?",
    text: "Matches go on, but only those who already have a seat are let in.",
    verb: "Drain",
    destructive: true,
    async run() {
      await send("POST", "api/drain");
      return "Draining.";
    },
  });
}

export const stopDraining = () => reportOn(send("DELETE", "api/drain"), "Stopped draining.");

/** A plain link could not carry the token. @param {string} path @param {string} name */
function download(path, name) {
  const offer = (/** @type {Blob} */ content) => {
    const link = element("a");
    link.download = name;
    link.href = URL.createObjectURL(content);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  notify(`Fetching ${name}…`);
  return reportOn(getFile(path).then(offer), `Fetched ${name}.`);
}

export const downloadRecording = (/** @type {string} */ name) =>
  download(`api/recordings/${encodeURIComponent(name)}`, name);
export const downloadBackup = () =>
  download("api/backup", `mastaba-backup-${new Date().toISOString().slice(0, 10)}.db`);
