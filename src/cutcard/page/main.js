// The page as the server gives it. The static site starts from site/web/start.js instead.

import { connect } from "./core/connection.js";
import { startTable } from "./table.js";

export const app = startTable(connect);
