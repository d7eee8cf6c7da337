import { VivariumPlayer } from "./dist/types/player.js";

export { VivariumPlayer };

declare global {
  interface HTMLElementTagNameMap {
    "vivarium-player": VivariumPlayer;
  }
}
