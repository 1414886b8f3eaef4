// What the site's classic scripts hand to its modules.

import type { History, StagedReport } from "../../../web/static/js/core/shapes.js";

declare global {
  interface Window {
    carried: { main: string; modules: Record<string, string>; words: Record<string, object> };
    steppedGame?: { history: History; review: StagedReport | null };
  }
}
