// The host's Invite dialog: the link for guests, and a guest's move to a new device.

import { setUpDialog } from "../core/dialogs.js";
import { byId, field } from "../core/dom.js";
import { showChoices } from "../core/forms.js";
import { refuse } from "../core/notices.js";
import { request } from "../core/requests.js";

/** @param {App} app */
export function setUpInvitation(app) {
  const { state } = app;
  const dialog = setUpDialog(state, "invite", () => {
    byId("released").textContent = "";
    app.showForms();
  });
  field("invitation").addEventListener("focus", () => field("invitation").select());
  byId("replace-invitation").addEventListener("click", () =>
    request(app, { type: "replace_invitation" }),
  );
  byId("release").addEventListener("click", async () => {
    const device = field("guest-to-release").value;
    if (!device) return refuse("Choose a guest first.");
    const name = state.you.guests.find((guest) => guest.device === device)?.name;
    if (await request(app, { type: "release", device }))
      byId("released").textContent = `${name} can now open the link and give that name.`;
  });
  return () => {
    byId("open-invite").hidden = !state.you.invitations.length;
    if (dialog.open) showInvitation(state.you);
  };
}

/** @param {You} you */
function showInvitation({ invitations: [link, ...others], guests }) {
  if (field("invitation").value !== link) {
    field("invitation").value = link;
    byId("invitation-code").setAttribute("src", `invitation.svg?${Date.now()}`);
  }
  byId("other-invitations").textContent = others.length
    ? `On other networks: ${others.join(" ")}`
    : "";
  const named = guests.filter((guest) => guest.has_the_name);
  byId("releasing").hidden = !named.length;
  showChoices(byId("guest-to-release"), [
    ["", "Choose a guest"],
    ...named.map(({ device, name }) => [device, name]),
  ]);
}
