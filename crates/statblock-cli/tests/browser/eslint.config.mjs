import js from "@eslint/js";

export default [
  js.configs.recommended,
  // TypeScript knows the browser's names, and those that the site's scripts share.
  { rules: { "no-undef": "off", eqeqeq: "error", "no-shadow": "error", "prefer-const": "error" } },
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-unused-vars": ["error", { vars: "local" }],
      // Text from a pack must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
