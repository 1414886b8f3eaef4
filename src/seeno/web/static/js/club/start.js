// The clubs of this device, and founding one.

import { goTo } from "../core/address.js";
import { ApiError, request } from "../core/api.js";
import { field, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { canKeepClubs, rememberClub, savedClubs } from "../core/saved-clubs.js";
import { codeForm } from "../core/saved-tables.js";
import { isSharedScreen } from "../core/shared-screen.js";
import { t } from "../core/text.js";
import { RefusableForm } from "./forms.js";

export function foundingForm() {
  return new RefusableForm(async ({ name }) => {
    if (!canKeepClubs()) throw new ApiError("no_storage", t("club.no_storage"), 0);
    const { code } = await request(
      "POST api/clubs",
      { body: { name } },
      ({ code, token, recovery }) => rememberClub(code, { name, organiser: token, recovery }),
    );
    await goTo(`club/${code}#new`);
  });
}

/** @param {RefusableForm} founding */
export function startScreen(founding) {
  const links = Object.entries(savedClubs()).map(([code, { name = code }]) =>
    linkButton(h("bdi", null, name), `club/${code}`, { icon: "people" }),
  );
  return h(
    "div.stack.narrow",
    null,
    h("p", null, t("club.about")),
    links.length > 0 && h("section.panel", null, h("h2", null, t("club.yours")), links),
    !isSharedScreen() &&
      h(
        "section.panel",
        null,
        h("h2", null, t("club.found")),
        founding.render(
          t("club.create"),
          field(t("club.club_name"), { name: "name", required: true }),
        ),
      ),
    h(
      "section.panel",
      null,
      h("h2", null, t("club.have_code")),
      codeForm(t("club.code"), t("club.open")),
    ),
  );
}
