import js from "@eslint/js";
import typescript from "typescript-eslint";

const readable = (names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { files: ["**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
  {
    files: ["**/*.mjs"],
    languageOptions: { globals: readable(["console", "document", "process", "URL"]) },
  },
];
