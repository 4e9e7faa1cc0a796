// Usage: node webhook_receiver.js SECRET [KEY-FILE CERTIFICATE-FILE]
// Takes posts on loopback, over HTTPS if it is given the two files. It prints its port, and appends each post to
// heard.jsonl with whether its signature is right. While a file `status` exists it answers with that number, and
// for "hang" not at all.
import { createHmac } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";

const [secret, keyFile, certificateFile] = process.argv.slice(2);
const key = Buffer.from(secret.replace("whsec_", ""), "base64");
const longestLifeMs = 3_600_000; // even if its test is killed

async function receive(request, response) {
  const body = await text(request).catch(() => null);
  if (body === null) return;
  const { "webhook-id": id, "webhook-timestamp": time, "webhook-signature": signature } = request.headers;
  const signed = signature === `v1,${createHmac("sha256", key).update(`${id}.${time}.${body}`).digest("base64")}`;
  const status = existsSync("status") ? readFileSync("status", "utf8").trim() : "204";
  appendFileSync("heard.jsonl", `${JSON.stringify({ id, signed, status, body })}\n`);
  if (status !== "hang") response.writeHead(Number(status) || 204).end();
}

const server = keyFile
  ? https.createServer({ key: readFileSync(keyFile), cert: readFileSync(certificateFile) }, receive)
  : http.createServer(receive);
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
setTimeout(() => process.exit(), longestLifeMs);
process.on("SIGTERM", () => process.exit());
