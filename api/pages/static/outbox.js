// Sending one thing at a time from the live table, so that it is stored exactly once.
//
// A request is sent until it is answered, even through a reload. `call` keeps its Idempotency-Key.

import { MS_OF_PATIENCE, call } from "./api.js";
import { MS_BETWEEN_TRIES, api, facts, fail, isPassing, refresh } from "./connection.js";
import { recall, remember } from "./drafts.js";

const MOST_RACES = 8;
const name = `outbox ${api}`;

const addsAnEntry = (route) => ["entries", "rolls"].includes(route);
export const isStale = (refusal) => refusal.status === 409 && refusal.type.endsWith("stale");
export const unanswered = () => recall(name);

// A line names the version that is on the screen, so nobody answers a table that they have not seen.
export function letter(route, body, more) {
  const version = addsAnEntry(route) ? { expected_version: Number(facts().version) } : {};
  return { route, body: { ...body, ...version }, exchange: facts().exchange, ...more };
}

async function untilAnswered(sent) {
  remember(name, sent);
  for (;;) {
    try {
      const signal = AbortSignal.timeout(MS_OF_PATIENCE);
      // The page is fetched again afterwards, so the entry need not wait for its preview.
      const query = addsAnEntry(sent.route) ? "?preview=false" : "";
      const answer = await call("POST", `${api}/${sent.route}${query}`, sent.body, {}, signal);
      remember(name, null);
      return answer;
    } catch (refusal) {
      if (isPassing(refusal) || refusal.status === 401) fail(refusal);
      if (!isPassing(refusal)) {
        remember(name, null);
        throw refusal;
      }
      await new Promise((resume) => setTimeout(resume, 2 * MS_BETWEEN_TRIES));
    }
  }
}

// A reaction or a roll that lost a race goes again, if the same exchange still offers it. `again`
// is the id of the element that offered it.
export async function deliver(sent, racesLeft = MOST_RACES) {
  try {
    return await untilAnswered(sent);
  } catch (refusal) {
    if (!(isStale(refusal) && sent.again && sent.exchange && racesLeft && (await refresh()))) throw refusal;
    if (facts().exchange !== sent.exchange || !document.getElementById(sent.again)) throw refusal;
    return deliver({ ...sent, ...letter(sent.route, sent.body) }, racesLeft - 1);
  }
}
