// Usage: node far_players.mjs HOST GAME-PORT SECONDS
// One player of each kind, all at once. It prints their frames as JSON.
import { launchBrowser } from "../../server/admin/web/rig.js";
import { nativeFrames, playingPage, takeFrames } from "./samples.mjs";

const [host, port, seconds] = process.argv.slice(2);
const browser = await launchBrowser({ mayReach: [host], hasWebGl: true });
// Small, since this browser draws in software.
const open = (way) => playingPage(browser, `http://${host}:27600/?name=${way}`, way, { width: 320, height: 180 });
const pages = [await open("channel"), await open("socket")];
await Promise.all(pages.map(takeFrames));
const native = await nativeFrames(`${host}:${port}`, "far", seconds);
const [WebRTC, WebSocket] = await Promise.all(pages.map(takeFrames));
await browser.close();
console.log(JSON.stringify({ native, WebRTC, WebSocket }));
