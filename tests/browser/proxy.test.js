// A distant guest, behind nginx with TLS on the loopback range.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { CHESS, onPath, sites } from "./harness.js";

/** @import { Site } from "./harness.js" */

const fresh = sites();

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * Starts nginx, and gives the means to kill it with all its connections.
 * @param {Site} site
 * @param {number} port
 * @param {string} upstream With a slash at its end, the public folder is left out of what is passed on.
 */
async function nginx(site, port, upstream) {
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const config = site.write("nginx.conf", `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${temporary.join(" ")}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        location /chess/ {
          proxy_pass ${upstream};
          proxy_http_version 1.1;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection upgrade;
        }
      }
    }`);
  const proxy = spawn(onPath("nginx"), ["-p", site.folder, "-c", config, "-e", "error.log"], { stdio: "inherit" });
  const ended = once(proxy, "close");
  for (let tries = 0; tries < 100; tries++) {
    const socket = connect(port, "127.0.0.1");
    const isUp = await once(socket, "connect").then(() => true, () => false);
    socket.destroy();
    if (isUp) break;
    await pause(100);
  }
  return async () => {
    proxy.kill("SIGKILL");
    await ended;
  };
}

test("a guest plays through a proxy, across dropped connections and a restart, and reaches nothing else", async (t) => {
  const site = fresh(t);
  const [outer, inner] = [await freePort(), await freePort()];
  const certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: site.folder, stdio: "ignore" });
  let drop = await nginx(site, outer, `http://127.0.0.1:${inner}/`);
  t.after(() => drop());
  site.write("mine.rhai", CHESS);
  site.device = { ...site.device, ignoreHTTPSErrors: true };
  const address = `https://127.0.0.1:${outer}/chess`;
  const flags = ["mine.rhai", "--listen", `127.0.0.1:${inner}`, "--public-address", address];

  const host = await site.serve(...flags);
  await host.seat("Black", "guest");
  await host.page.waitForSelector("#sharing[open]");
  const link = await host.page.inputValue("#link");
  assert(link.startsWith(`${address}/?seat=`));
  await host.page.keyboard.press("Escape");
  const guest = await site.open(link);
  await host.play("e2 e4");
  await guest.holds("e4", /pawn/);
  await guest.play("e7 e5");

  await drop();
  await guest.shows("#connection", "Reconnecting");
  await host.holds("e5", /pawn/);
  await host.play("g1 f3");
  drop = await nginx(site, outer, `http://127.0.0.1:${inner}`);
  await guest.holds("f3", /knight/);

  await site.stop();
  await guest.shows("#connection", "Reconnecting");
  await site.restart(...flags);
  await guest.lacks("#connection:not(:empty)");
  await guest.play("b8 c6");
  await host.holds("c6", /knight/);

  const stranger = await site.open(`${address}/?game=1`);
  await stranger.shows("#problem", "leads to no seat");
  const refusal = await guest.page.evaluate(() => new Promise((resolve) => {
    const socket = new WebSocket(`wss://${location.host}${location.pathname}socket${location.search}`);
    socket.onopen = () => socket.send(JSON.stringify({ id: 1, request: { do: "scripts", game: 1 } }));
    socket.onmessage = ({ data }) => JSON.parse(data).reply && resolve(JSON.parse(data).error);
  }));
  assert.equal(refusal, "only the host can do that");
});
