// The game's Worker for the finder.

import { Server, initSync } from "build/finder";
import { serve } from "./serving.js";

serve({ Server, initSync });
