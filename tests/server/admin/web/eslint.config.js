import js from "@eslint/js";
import globals from "globals";

const page = "server/admin/web/*.js";
const waysToParseMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", 120],
      "max-lines-per-function": ["error", 70],
    },
  },
  { ignores: [page], languageOptions: { globals: globals.node } },
  {
    files: [page],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...waysToParseMarkup.map((property) => ({ property, message: "Players' text must stay text." })),
      ],
    },
  },
];
