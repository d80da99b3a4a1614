import js from "@eslint/js";
import globals from "globals";

export default [
  // These scripts of the playable pages share their names as globals, and are no modules.
  { ignores: [".venv", "**/vendor", "**/render/web/**/{common,game,keyboard,lens,page}.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-sequences": "error",
      "one-var": ["error", "never"],
      "no-shadow": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Users' text stays text.
      "no-restricted-syntax": [
        "error",
        "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]",
        "TemplateElement[value.raw=/dangerouslySetInnerHTML/]",
      ],
    },
  },
];
