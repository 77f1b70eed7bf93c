/** @file Starts the page. */

import { savedAddress, wasWritten } from "./address.js";
import { listen } from "./controls.js";
import { listenForScreenshots } from "./screenshot.js";
import { offerSharing } from "./share.js";
import { open } from "./table.js";
import { offerThemes } from "./theme.js";

offerSharing();
offerThemes();
listen();
listenForScreenshots();
window.addEventListener("hashchange", () => open(location.hash, { isStale: wasWritten() }));

const [arrival] = performance.getEntriesByType("navigation");
const cameBack = arrival instanceof PerformanceNavigationTiming && arrival.type === "back_forward";
open(location.hash || savedAddress(), { isStale: cameBack && wasWritten() });
