// The host's Invite dialog: the link for guests, and a guest's move to a new device.

import { askFromDialog, setUpDialog } from "../core/dialogs.js";
import { byId, field, make } from "../core/dom.js";

/** @param {App} app */
export function setUpInvitation(app) {
  setUpDialog(app.state, "invite", () => showInvitation(app.state.you));
  field("invitation").addEventListener("focus", () => field("invitation").select());
  byId("replace-invitation").addEventListener("click", async () => {
    await askFromDialog(app, { type: "replace_invitation" });
    showInvitation(app.state.you);
  });
  byId("release").addEventListener("click", async () => {
    const name = field("guest-to-release").value;
    const { error } = await askFromDialog(app, { type: "release", name });
    if (!error) byId("released").textContent = `${name} can now open the link and give that name.`;
  });
}

/** @param {You} you */
function showInvitation({ invitations, guests }) {
  const [link, ...others] = invitations;
  field("invitation").value = link;
  byId("invitation-code").setAttribute("src", `invitation.svg?${Date.now()}`);
  byId("other-invitations").textContent = others.length
    ? `On other networks: ${others.join(" ")}`
    : "";
  byId("releasing").hidden = !guests.length;
  byId("guest-to-release").replaceChildren(
    ...guests.map((value) => make("option", { value }, value)),
  );
  byId("released").textContent = "";
}
