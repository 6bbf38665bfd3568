import js from "@eslint/js";
import typescript from "typescript-eslint";

const readable = (names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { files: ["**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
  {
    // Generated code reads only memory that is there, and checks values that break their types.
    files: ["src/api.ts"],
    rules: {
      "@typescript-eslint/no-non-null-assertion": "off",
      "@typescript-eslint/no-unnecessary-condition": "off",
    },
  },
  {
    files: ["**/*.mjs"],
    languageOptions: {
      globals: readable([
        "console",
        "document",
        "navigator",
        "performance",
        "process",
        "TextEncoder",
        "URL",
      ]),
    },
  },
];
