import js from "@eslint/js";
import globals from "globals";

const pages = ["server/admin/web/*.js", "client/browser/page/*.js"];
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
  { ignores: pages, languageOptions: { globals: globals.node } },
  {
    files: pages,
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...waysToParseMarkup.map((property) => ({ property, message: "Players' text must stay text." })),
      ],
    },
  },
];
