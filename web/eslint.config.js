import javascript from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["**/dist"] },
  javascript.configs.recommended,
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["editor/src/**/*.{ts,tsx}"],
    plugins: { hooks },
    rules: { "hooks/rules-of-hooks": "error", "hooks/exhaustive-deps": "error" },
  },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // Tests pass functions into the page.
  {
    files: ["**/tests/**/*.js", "**/bench.js", "bench/quarks/*.js"],
    languageOptions: { globals: { ...globals.browser, kit: "readonly" } },
  },
  { rules: { curly: "error", eqeqeq: "error" } },
);
