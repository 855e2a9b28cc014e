import { filterCards } from "./cards.js";
import { runClocks } from "./clocks.js";
import { keepDrafts } from "./drafts.js";
import { listenToKeys } from "./keys.js";
import { applyStyles, sendMoves } from "./moves.js";

applyStyles(document);
keepDrafts();
sendMoves();
listenToKeys();
runClocks();
filterCards();
