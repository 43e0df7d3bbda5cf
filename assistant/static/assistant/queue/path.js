import { drawPath } from "../chat/path.js";
import { byId, setup } from "../dom.js";

byId("path")?.append(drawPath(setup.path, (code) => setup.names[code] ?? code));
