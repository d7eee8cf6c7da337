import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/dist/", "target/", "python/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["web/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/**", "scripts/**"], languageOptions: { globals: globals.node } },
];
