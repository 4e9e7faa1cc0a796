// A WebRTC data channel straight to a server. The page writes the server's SDP from an offer's few facts.

/**
 * @typedef {{user: string, password: string, fingerprint: string, port: number, addresses: string[]}} Offer
 * @typedef {{send(bytes: Uint8Array, maxWaitingBytes: number): void, close(): void}} Channel
 */

/** @param {Offer} offer @param {string} host */
function serversDescription({ user, password, fingerprint, port, addresses }, host) {
  const hosts = new Set([host.replace(/^\[|\]$/g, ""), ...addresses]);
  const lines = [
    "v=0",
    "o=- 0 0 IN IP4 0.0.0.0",
    "s=-",
    "t=0 0",
    "a=ice-lite",
    "a=group:BUNDLE 0",
    "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
    "c=IN IP4 0.0.0.0",
    "a=mid:0",
    `a=ice-ufrag:${user}`,
    `a=ice-pwd:${password}`,
    `a=fingerprint:sha-256 ${fingerprint}`,
    "a=setup:passive",
    "a=sctp-port:5000",
    ...[...hosts].map((one, rank) => `a=candidate:${rank} 1 udp ${2_000_000_000 - rank} ${one} ${port} typ host`),
    "a=end-of-candidates",
  ];
  return `${lines.join("\r\n")}\r\n`;
}

/**
 * Null in a browser that has WebRTC turned off.
 * @param {Offer} offer @param {string} host
 * @param {{onMessage(bytes: Uint8Array): void, onFailure(): void}} listener
 * @returns {Channel | null}
 */
export function openChannel(offer, host, { onMessage, onFailure }) {
  if (typeof RTCPeerConnection !== "function") return null;
  const peer = new RTCPeerConnection();
  const channel = peer.createDataChannel("", { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
  let isClosed = false;
  const close = () => {
    isClosed = true;
    peer.close();
  };
  const fail = () => {
    if (isClosed) return;
    close();
    onFailure();
  };
  channel.binaryType = "arraybuffer";
  channel.onmessage = ({ data }) => onMessage(new Uint8Array(data));
  channel.onclose = fail;
  peer.onconnectionstatechange = () => peer.connectionState === "failed" && fail();
  peer
    .setLocalDescription()
    .then(() => peer.setRemoteDescription({ type: "answer", sdp: serversDescription(offer, host) }))
    .catch(fail);
  return {
    send(bytes, maxWaitingBytes) {
      if (channel.readyState === "open" && channel.bufferedAmount < maxWaitingBytes) channel.send(bytes.slice());
    },
    close,
  };
}
