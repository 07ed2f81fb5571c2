// The way on for someone who is watching or away.

import { byId, field } from "../core/dom.js";
import { request } from "../core/requests.js";

/** @param {App} app */
export function setUpJoining(app) {
  const { state } = app;
  byId("joining").addEventListener("submit", (event) => {
    event.preventDefault();
    field("guest-name").blur();
    request(app, { type: "join", name: field("guest-name").value });
  });
  return () => {
    const [{ presence }, { name }] = [state.table, state.you];
    byId("joining").hidden = presence !== "watching";
    field("guest-name").readOnly = Boolean(name);
    if (name) field("guest-name").value = name;
  };
}

/** It works at any time, so it waits for no card.
 * @param {App} app */
export function setUpComingBack(app) {
  byId("back").addEventListener("click", () => request(app, { type: "back" }));
  return () => {
    byId("back").hidden = app.state.latest.presence !== "away";
  };
}
